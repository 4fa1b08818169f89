-- Every retail order is in status_report.
with totals as (
    select
        count(*) as row_count,
        count(orderdate) as amount
    from {{ source('retail', 'orders') }}
    union all
    select
        count(*) as row_count,
        count(order_date) as amount
    from {{ ref('status_report') }}
)

{{ starloom.totals_differ('totals') }}
