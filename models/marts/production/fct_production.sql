{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='_row_key',
    meta={'follows': {'_row_key': {'production.sweet_production_table': '_row_key'}}}
) }}

select
    upper(name) as name,
    amount,
    _row_key
from {{ ref('stg_production__batches') }}
where {{ starloom.changed() }}
