{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='sale_id',
    meta={'follows': {
        'sale_id': {'sales.sale': 'idsale'},
        'car_id': {'dim_cars': 'car_id'},
        'customer_id': {'dim_customer_history': 'customer_id'},
    }}
) }}

with sales as (
    select * from {{ ref('stg_sales__sales') }}
    where {{ starloom.changed() }}
),

cars as (
    select * from {{ ref('dim_cars') }}
),

-- A day has the category that the customer had at its end. A sale from before the first version takes the first.
categories as (
    select
        customer_id,
        category,
        case when row_number() over in_sequence > 1 then cast(valid_from as date) end as first_day,
        lead(cast(valid_from as date)) over in_sequence as next_first_day
    from {{ ref('dim_customer_history') }}
    window in_sequence as (partition by customer_id order by valid_from)
)

select
    sales.sale_id,
    sales.car_id,
    sales.customer_id,
    sales.branch_id,
    sales.sold_on,
    sales.price,
    cars.cost,
    cast(sales.price as decimal(19, 4)) - cars.cost as profit,
    categories.category as customer_category
from sales
left join cars on sales.car_id = cars.car_id
left join categories
    on
        sales.customer_id = categories.customer_id
        and (categories.first_day is null or sales.sold_on >= categories.first_day)
        and (categories.next_first_day is null or sales.sold_on < categories.next_first_day)
