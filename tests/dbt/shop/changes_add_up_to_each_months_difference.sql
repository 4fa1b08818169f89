with amounts as (
    select
        shop,
        month_start,
        difference
    from {{ ref('monthly_close') }}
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
