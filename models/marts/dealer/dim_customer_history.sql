{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['customer_id', 'valid_from'],
    meta={'follows': {}}
) }}

with versions as (
    select * from {{ ref('stg_crm__customer_versions') }}
    where {{ starloom.changed() }}
),

categories as (
    select * from {{ ref('stg_crm__categories_ever_seen') }}
)

select
    versions.customer_id,
    versions.category_id,
    categories.category,
    versions.valid_from,
    versions.valid_to
from versions
left join categories on versions.category_id = categories.category_id
