{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id'],
    meta={'follows': {'order_id': {'int_shop__orders': 'order_id'}}}
) }}

select
    order_id,
    store_id,
    customer_key,
    ordered_at,
    currency_code,
    total_stored,
    total_charged,
    eur_rate,
    eur_rate_date,
    eur_rate_origin,
    total_eur,
    total,
    shop
from {{ ref('int_shop__orders') }}
where not is_confirmed and invalid_reason is null and {{ starloom.changed() }}
