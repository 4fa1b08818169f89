with sales as (
    select
        shop,
        order_date as sales_date,
        store_id,
        {{ starloom.sum_of_counts('orders') }} as orders,
        {{ starloom.known_sum('revenue_eur', 'case when is_revenue then orders_without_rate end') }} as revenue_eur,
        {{ starloom.sum_of_counts('orders_without_rate') }} as orders_without_rate,
        {{ starloom.known_sum('revenue', 'orders_left_out') }} as revenue,
        {{ starloom.sum_of_counts('case when is_revenue then orders else 0 end') }} as revenue_orders,
        {{ starloom.sum_of_counts('orders_left_out') }} as orders_left_out
    from {{ ref('int_shop__daily_totals') }}
    where orders > 0
    group by shop, order_date, store_id
),

entries as (
    select * from {{ ref('int_shop__daily_entries') }}
),

-- A store has the days on which it has an order or a ledger entry, and its shop's days between them.
busy_days as (
    select
        shop,
        store_id,
        sales_date
    from sales
    union all
    select
        shop,
        store_id,
        entry_date as sales_date
    from entries
),

stores as (
    select
        shop,
        store_id,
        min(min(sales_date)) over (partition by shop) as first_day,
        max(max(sales_date)) over (partition by shop) as last_day
    from busy_days
    group by shop, store_id
),

-- An order dated outside the calendar keeps its day, without centuries of empty ones.
calendar as (
    {{ starloom.calendar() }}
),

days as (
    select * from busy_days
    union distinct
    select
        stores.shop,
        stores.store_id,
        calendar.date_day as sales_date
    from calendar
    inner join stores on calendar.date_day between stores.first_day and stores.last_day
)

select
    days.sales_date,
    days.store_id,
    {% for figure in (
        'orders', 'revenue_eur', 'orders_without_rate', 'revenue', 'revenue_orders', 'orders_left_out'
    ) -%}
        case when sales.shop is null then 0 else sales.{{ figure }} end as {{ figure }},
    {% endfor -%}
    days.shop,
    case when entries.shop is null then 0 else entries.net_sales end as net_sales,
    case when entries.shop is null then 0 else entries.refunds end as refunds,
    coalesce(entries.entries_left_out, 0) as entries_left_out
from days
left join sales
    on
        days.shop = sales.shop and days.store_id = sales.store_id
        and {{ starloom.is_same('days.sales_date', 'sales.sales_date') }}
left join entries
    on
        days.shop = entries.shop and days.store_id = entries.store_id
        and {{ starloom.is_same('days.sales_date', 'entries.entry_date') }}
