-- Every order is in fct_orders or in fct_unconfirmed_orders, or is a problem as impossible.
with kept as (
    select total_stored from {{ ref('fct_orders') }}
    union all
    select total_stored from {{ ref('fct_unconfirmed_orders') }}
    union all
    select total_stored from {{ ref('int_shop__orders') }}
    where invalid_reason is not null
),

totals as (
    select
        count(*) as row_count,
        sum({{ starloom.as_amount('total') }}) as amount
    from {{ starloom.all_shops('order') }}
    union all
    select
        count(*) as row_count,
        sum(total_stored) as amount
    from kept
)

{{ starloom.totals_differ('totals') }}
