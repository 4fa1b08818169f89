-- Every order with a status is in fct_orders, with its total, unless it is a voided checkout or is impossible.
with kept as (
    select total_stored from {{ ref('fct_orders') }}
    union all
    select total_stored from {{ ref('int_shop__orders') }}
    where order_status_id > 0 and not is_confirmed
),

totals as (
    select
        count(*) as row_count,
        sum({{ starloom.as_amount('total') }}) as amount
    from {{ starloom.all_shops('order') }}
    where order_status_id > 0
    union all
    select
        count(*) as row_count,
        sum(total_stored) as amount
    from kept
)

{{ starloom.totals_differ('totals') }}
