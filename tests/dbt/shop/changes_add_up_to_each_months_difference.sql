with amounts as (
    select
        month_start,
        difference
    from {{ ref('monthly_close') }}
    union all
    select
        month_start,
        -difference as difference
    from {{ ref('fct_order_changes') }}
)

select month_start
from amounts
group by month_start
having sum(difference) != 0
