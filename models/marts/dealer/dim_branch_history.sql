{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['branch_id', 'valid_from'],
    meta={'follows': {}}
) }}

with versions as (
    select * from {{ ref('stg_sales__branch_versions') }}
    where {{ starloom.changed() }}
),

branches as (
    select * from {{ ref('stg_sales__branches') }}
),

cities as (
    select * from {{ ref('stg_sales__cities_ever_seen') }}
),

countries as (
    select * from {{ ref('stg_sales__countries') }}
)

select
    versions.branch_id,
    branches.branch,
    cities.city,
    countries.country,
    versions.valid_from,
    versions.valid_to
from versions
left join branches on versions.branch_id = branches.branch_id
left join cities on versions.city_id = cities.city_id
left join countries on cities.country_id = countries.country_id
