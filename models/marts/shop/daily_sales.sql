with sales as (
    select
        shop,
        order_date as sales_date,
        store_id,
        {{ starloom.sum_of_counts('orders') }} as orders,
        sum(revenue_eur) as revenue_eur,
        {{ starloom.sum_of_counts('orders_without_rate') }} as orders_without_rate,
        sum(revenue) as revenue,
        {{ starloom.sum_of_counts('case when is_revenue then orders else 0 end') }} as revenue_orders,
        {{ starloom.sum_of_counts('orders_left_out') }} as orders_left_out
    from {{ ref('int_shop__daily_totals') }}
    where orders > 0
    group by shop, order_date, store_id
),

span as (
    select
        shop,
        min(sales_date) as first_day,
        max(sales_date) as last_day
    from sales
    group by shop
),

stores as (
    select distinct
        shop,
        store_id
    from sales
),

-- The years 2000 to 2089. An order dated outside them keeps its day, without centuries of empty ones.
calendar as (
    select {{ starloom.add_days("date '2000-01-01'", 'day_numbers.n') }} as sales_date
    from ({{ starloom.numbers(5) }}) as day_numbers
),

with_empty_days as (
    select * from sales
    union all
    select
        stores.shop,
        calendar.sales_date,
        stores.store_id,
        0 as orders,
        0 as revenue_eur,
        0 as orders_without_rate,
        0 as revenue,
        0 as revenue_orders,
        0 as orders_left_out
    from calendar
    inner join span on calendar.sales_date between span.first_day and span.last_day
    inner join stores on span.shop = stores.shop
)

select
    sales_date,
    store_id,
    max(orders) as orders,
    sum(revenue_eur) as revenue_eur,
    max(orders_without_rate) as orders_without_rate,
    sum(revenue) as revenue,
    max(revenue_orders) as revenue_orders,
    max(orders_left_out) as orders_left_out,
    shop
from with_empty_days
group by shop, sales_date, store_id
