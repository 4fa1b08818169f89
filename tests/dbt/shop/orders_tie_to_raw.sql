-- Every confirmed order is in fct_orders, with its total.
with totals as (
    select
        count(*) as row_count,
        sum(total) as amount
    from {{ source('opencart', 'order') }}
    where order_status_id > 0
    union all
    select
        count(*) as row_count,
        sum(total_stored) as amount
    from {{ ref('fct_orders') }}
)

{{ starloom.totals_differ('totals') }}
