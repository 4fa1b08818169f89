{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='order_line_id',
    meta={'follows': {'order_id': {
        'int_shop__orders': 'order_id',
        'opencart.order_product': 'order_id',
        'opencart.order_total': 'order_id',
    }}}
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

order_lines as (
    select * from {{ ref('stg_opencart__order_lines') }}
    where {{ starloom.changed() }}
),

discounts as (
    select
        order_id,
        sum(amount_stored) as discount_stored
    from {{ ref('stg_opencart__order_totals') }}
    where part = 'discount' and {{ starloom.changed() }}
    group by order_id
),

-- Lines share their order's discount by net value, or equally where the order has none.
weighted as (
    select
        order_lines.order_line_id,
        order_lines.order_id,
        {{ starloom.in_eur('discounts.discount_stored') }} as order_discount_eur,
        case
            when sum(order_lines.net_stored) over (partition by order_lines.order_id) != 0
                then coalesce(order_lines.net_stored, 0)
            else 1
        end as weight
    from order_lines
    inner join discounts on order_lines.order_id = discounts.order_id
    inner join orders on order_lines.order_id = orders.order_id
),

running_weights as (
    select
        *,
        sum(weight) over (partition by order_id order by order_line_id) as weight_so_far,
        sum(weight) over (partition by order_id) as order_weight
    from weighted
),

-- The difference of two rounded running shares, so that the shares add up exactly.
shares as (
    select
        order_line_id,
        {{ starloom.divide('order_discount_eur * weight_so_far', 'order_weight') }}
        - {{ starloom.divide('order_discount_eur * (weight_so_far - weight)', 'order_weight') }} as discount_eur
    from running_weights
)

select
    order_lines.order_line_id,
    order_lines.order_id,
    order_lines.product_id,
    order_lines.product_name,
    order_lines.quantity,
    {{ starloom.in_eur('order_lines.net_stored') }} as net_eur,
    {{ starloom.in_eur('order_lines.tax_stored') }} as tax_eur,
    case when orders.total_eur is not null then coalesce(shares.discount_eur, 0) end as discount_eur
from order_lines
inner join orders on order_lines.order_id = orders.order_id
left join shares on order_lines.order_line_id = shares.order_line_id
