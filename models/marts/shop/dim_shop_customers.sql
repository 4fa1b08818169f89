{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='customer_key',
    meta={'follows': {'customer_key': {'opencart.order': starloom.shop_customer_key()}}}
) }}

select
    customer_key,
    is_guest,
    min(ordered_at) as first_order_at,
    max(ordered_at) as last_order_at,
    count(*) as orders,
    coalesce(sum(revenue_eur), 0) as revenue_eur,
    count(*) - count(total_eur) as orders_without_rate
from {{ ref('int_shop__orders') }}
where is_confirmed and {{ starloom.changed() }}
group by customer_key, is_guest
