{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='branch_id',
    meta={'follows': {}}
) }}

with branches as (
    select * from {{ ref('stg_sales__branches') }}
    where {{ starloom.changed() }}
),

cities as (
    select * from {{ ref('stg_sales__cities') }}
),

countries as (
    select * from {{ ref('stg_sales__countries') }}
)

select
    branches.branch_id,
    branches.branch,
    cities.city,
    countries.country
from branches
left join cities on branches.city_id = cities.city_id
left join countries on cities.country_id = countries.country_id
