-- Every batch is in the totals.
with totals as (
    select
        count(*) as row_count,
        sum(amount) as amount
    from {{ source('production', 'sweet_production_table') }}
    union all
    select
        coalesce(sum(batches), 0) as row_count,
        sum(total_amount) as amount
    from {{ ref('production_totals') }}
)

{{ starloom.totals_differ('totals') }}
