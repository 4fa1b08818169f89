with published as (
    select published.*
    from {{ ref('stg_settings__closed_months') }} as published
    inner join {{ ref('stg_settings__general') }} as settings
        on published.reporting_currency = settings.reporting_currency
),

once_closed as (
    select distinct
        shop,
        month_start
    from {{ ref('stg_settings__closed_months') }}
),

amounts as (
    select
        shop,
        {{ starloom.month_of('order_date') }} as month_start,
        revenue,
        0 as order_changes,
        orders_left_out,
        orders_at_unclear_status
    from {{ ref('int_shop__daily_totals') }}
    where order_date is not null and orders > 0
    union all
    select
        shop,
        month_start,
        null as revenue,
        difference as order_changes,
        0 as orders_left_out,
        0 as orders_at_unclear_status
    from {{ ref('int_shop__order_changes') }}
    union all
    select
        shop,
        month_start,
        null as revenue,
        0 as order_changes,
        0 as orders_left_out,
        0 as orders_at_unclear_status
    from published
),

months as (
    select
        shop,
        month_start,
        coalesce(sum(revenue), case when sum(orders_left_out) = 0 then 0 end) as revenue,
        coalesce(sum(order_changes), 0) as order_changes,
        {{ starloom.sum_of_counts('orders_left_out') }} as orders_left_out,
        {{ starloom.sum_of_counts('orders_at_unclear_status') }} as orders_at_unclear_status
    from amounts
    group by shop, month_start
),

-- A month that is due waits while it has orders at an unclear status, unless it was published as closed before.
-- `restated_revenue` is what it would have closed at, under today's rates and status classes.
restated as (
    select
        months.*,
        closed.closed_at,
        case
            when closed.closed_at is not null and (months.revenue is not null or months.order_changes != 0)
                then cast(coalesce(months.revenue, 0) - months.order_changes as decimal(24, 4))
        end as restated_revenue
    from months
    left join once_closed on months.shop = once_closed.shop and months.month_start = once_closed.month_start
    left join {{ ref('int_shop__closed_months') }} as closed
        on
            months.shop = closed.shop
            and months.month_start >= closed.first_day
            and months.month_start < closed.first_open_month
            and (months.orders_at_unclear_status = 0 or once_closed.month_start is not null)
)

select
    restated.shop,
    restated.month_start,
    restated.closed_at,
    case when published.month_start is null then restated.restated_revenue else published.revenue_at_close end
        as revenue_at_close,
    restated.restated_revenue,
    restated.revenue,
    restated.orders_left_out,
    restated.orders_at_unclear_status
from restated
left join published
    on restated.shop = published.shop and restated.month_start = published.month_start and restated.closed_at is not null
