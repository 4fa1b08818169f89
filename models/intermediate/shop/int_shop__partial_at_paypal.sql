{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id'],
    meta={'follows': {}}
) }}

select distinct
    shop,
    order_id
from {{ ref('stg_opencart__paypal_transactions') }}
where is_partly_refunded and order_id is not null and {{ starloom.changed() }}
