{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='order_id',
    meta={'follows': {'order_id': {
        'int_shop__orders': 'order_id',
        'int_shop__order_sequence': 'order_id',
        'opencart.order_total': 'order_id',
    }}}
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

places as (
    select * from {{ ref('int_shop__order_sequence') }}
),

-- Running sums of the parts. Converting these, then subtracting, makes the rounded parts add up exactly.
running_sums as (
    select
        order_id,
        sum(case when part = 'discount' then amount_stored else 0 end) as to_discount,
        sum(case when part in ('discount', 'goods') then amount_stored else 0 end) as to_goods,
        sum(case when part in ('discount', 'goods', 'shipping') then amount_stored else 0 end) as to_shipping,
        sum(case when part in ('discount', 'goods', 'shipping', 'tax') then amount_stored else 0 end) as to_tax
    from {{ ref('stg_opencart__order_totals') }}
    where order_id in (select orders.order_id from orders)
    group by order_id
),

converted as (
    select
        orders.*,
        {{ starloom.in_eur('coalesce(running_sums.to_discount, 0)') }} as to_discount_eur,
        {{ starloom.in_eur('coalesce(running_sums.to_goods, 0)') }} as to_goods_eur,
        {{ starloom.in_eur('coalesce(running_sums.to_shipping, 0)') }} as to_shipping_eur,
        {{ starloom.in_eur('coalesce(running_sums.to_tax, 0)') }} as to_tax_eur
    from orders
    left join running_sums on orders.order_id = running_sums.order_id
)

select
    converted.order_id,
    converted.store_id,
    converted.customer_key,
    converted.ordered_at,
    converted.order_status_id,
    converted.order_status,
    converted.status_class,
    converted.currency_code,
    converted.total_stored,
    converted.total_charged,
    converted.eur_rate,
    converted.eur_rate_date,
    converted.eur_rate_origin,
    converted.total_eur,
    converted.revenue_eur,
    converted.to_goods_eur - converted.to_discount_eur as goods_eur,
    converted.to_discount_eur as discount_eur,
    converted.to_shipping_eur - converted.to_goods_eur as shipping_eur,
    converted.to_tax_eur - converted.to_shipping_eur as tax_eur,
    converted.total_eur - converted.to_tax_eur as other_eur,
    converted.payment_method,
    converted.shipping_method,
    converted.country,
    coalesce(places.is_first_order, false) as is_first_order
from converted
left join places on converted.order_id = places.order_id
