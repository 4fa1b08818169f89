-- Where a month's difference is unknown, its changes add up to the change in the revenue that is known.
with amounts as (
    select
        shop,
        month_start,
        coalesce(difference, coalesce(revenue, 0) - coalesce(revenue_at_close, 0)) as difference
    from {{ ref('monthly_close') }}
    where closed_at is not null
    union all
    select
        shop,
        month_start,
        -difference as difference
    from {{ ref('fct_order_changes') }}
)

select
    shop,
    month_start
from amounts
group by shop, month_start
having sum(difference) != 0
