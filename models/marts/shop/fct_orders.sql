{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id'],
    meta={'follows': {'order_id': {
        'int_shop__orders': 'order_id',
        'int_shop__order_sequence': 'order_id',
        'int_shop__order_details': 'order_id',
        'int_shop__line_discounts': 'order_id',
    }}}
) }}

{% set parts = ['discount', 'goods', 'shipping', 'tax'] -%}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

order_sequence as (
    select * from {{ ref('int_shop__order_sequence') }}
    where {{ starloom.changed() }}
),

-- Running sums of the parts. Converting these, then subtracting, makes the rounded parts add up exactly.
-- With no rows in order_total they are unknown, and `other` has the whole total.
running_sums as (
    select
        {% for part in parts -%}
            case when has_totals then {{ starloom.sum_of_parts(parts[:loop.index]) }} end as to_{{ part }},
        {% endfor -%}
        shop,
        order_id,
        coupon_code
    from {{ ref('int_shop__order_details') }}
    where {{ starloom.changed() }}
),

-- A discount's row with no line is the part that went to shipping.
shipping_discounts as (
    select
        shop,
        order_id,
        sum(discount_stored) as amount
    from {{ ref('int_shop__line_discounts') }}
    where order_line_id is null and {{ starloom.changed() }}
    group by shop, order_id
),

converted as (
    select
        orders.*,
        {% for part in parts -%}
            {{ starloom.in_eur('running_sums.to_' ~ part) }} as to_{{ part }}_eur,
            {{ starloom.in_reporting_currency('running_sums.to_' ~ part) }} as to_{{ part }},
        {% endfor -%}
        case
            when shipping_discounts.amount is not null
                then {{ starloom.in_reporting_currency('shipping_discounts.amount') }}
            when running_sums.to_discount is not null and orders.total is not null then 0
        end as shipping_discount,
        running_sums.coupon_code
    from orders
    inner join running_sums on orders.shop = running_sums.shop and orders.order_id = running_sums.order_id
    left join shipping_discounts
        on orders.shop = shipping_discounts.shop and orders.order_id = shipping_discounts.order_id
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
    converted.total_eur - coalesce(converted.to_tax_eur, 0) as other_eur,
    converted.payment_method,
    converted.shipping_method,
    converted.country,
    coalesce(order_sequence.is_first_order, false) as is_first_order,
    converted.reporting_currency,
    converted.total,
    converted.revenue,
    converted.to_goods - converted.to_discount as goods,
    converted.to_discount as discount,
    converted.to_shipping - converted.to_goods as shipping,
    converted.to_tax - converted.to_shipping as tax,
    converted.total - coalesce(converted.to_tax, 0) as other,
    converted.invoice_number,
    converted.payment_code,
    converted.shipping_country,
    converted.coupon_code,
    converted.is_revenue,
    coalesce(converted.total_stored = converted.total_charged and converted.total_stored != 0, false)
        as is_in_catalogue_currency,
    converted.shop,
    cast(converted.revenue_stored as decimal(24, 4)) as revenue_stored,
    converted.revenue_charged,
    converted.shipping_discount
from converted
left join order_sequence on converted.shop = order_sequence.shop and converted.order_id = order_sequence.order_id
