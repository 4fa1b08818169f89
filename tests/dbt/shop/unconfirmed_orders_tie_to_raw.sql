-- Every other order is in fct_unconfirmed_orders.
with totals as (
    select
        count(*) as row_count,
        sum(total) as amount
    from {{ source('opencart', 'order') }}
    where coalesce(order_status_id, 0) <= 0
    union all
    select
        count(*) as row_count,
        sum(total_stored) as amount
    from {{ ref('fct_unconfirmed_orders') }}
)

{{ starloom.totals_differ('totals') }}
