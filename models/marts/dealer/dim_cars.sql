{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='car_id',
    meta={'follows': {}}
) }}

with cars as (
    select * from {{ ref('stg_sales__cars') }}
    where {{ starloom.changed() }}
),

models as (
    select * from {{ ref('stg_car_details__models') }}
)

select
    cars.car_id,
    cars.model_id,
    models.brand,
    models.model,
    models.model_year,
    cars.color,
    cars.cost
from cars
left join models on cars.model_id = models.model_id
