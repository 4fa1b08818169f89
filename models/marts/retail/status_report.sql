{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='order_id',
    meta={'follows': {'order_id': {'retail.orders': 'orderid', 'retail.order_status': 'orderid'}}}
) }}

with orders as (
    select * from {{ ref('stg_retail__orders') }}
    where {{ starloom.changed() }}
),

statuses as (
    select * from {{ ref('stg_retail__order_statuses') }}
),

product_lists as (
    select
        order_id,
        {{ starloom.join_list('coalesce(product, sku)', 'item_number') }} as products
    from {{ ref('int_retail__order_items') }}
    where {{ starloom.changed() }}
    group by order_id
)

select
    orders.order_id,
    product_lists.products,
    orders.retailer_name,
    statuses.status,
    orders.order_date
from orders
left join product_lists on orders.order_id = product_lists.order_id
left join statuses on orders.order_id = statuses.order_id
