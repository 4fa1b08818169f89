{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'coupon_code'],
    meta={'follows': {'order_id': {
        'opencart.order_total': 'order_id',
        'int_shop__orders': 'order_id',
        'int_shop__order_sequence': 'order_id',
    }}}
) }}

with coupons as (
    select
        shop,
        order_id,
        coupon_code,
        sum(coalesce(amount_stored, 0)) as discount_stored
    from {{ ref('stg_opencart__order_totals') }}
    where is_coupon and {{ starloom.changed() }}
    group by shop, order_id, coupon_code
),

orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_revenue and {{ starloom.changed() }}
),

order_sequence as (
    select * from {{ ref('int_shop__order_sequence') }}
)

select
    orders.order_id,
    coupons.coupon_code,
    orders.store_id,
    orders.order_date,
    {{ starloom.in_reporting_currency('coupons.discount_stored') }} as discount,
    orders.revenue,
    order_sequence.is_first_revenue,
    orders.shop
from coupons
inner join orders on coupons.shop = orders.shop and coupons.order_id = orders.order_id
inner join order_sequence on orders.shop = order_sequence.shop and orders.order_id = order_sequence.order_id
