{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='customer_id',
    meta={'follows': {}}
) }}

with customers as (
    select * from {{ ref('stg_crm__customers') }}
    where {{ starloom.changed() }}
),

categories as (
    select * from {{ ref('stg_crm__categories') }}
)

select
    customers.customer_id,
    nullif(concat_ws(' ', customers.first_name, customers.last_name), '') as full_name,
    categories.category
from customers
left join categories on customers.category_id = categories.category_id
