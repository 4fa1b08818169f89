{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_line_id'],
    meta={
        'follows': {'order_id': {
            'int_shop__orders': 'order_id',
            'int_shop__order_details': 'order_id',
            'opencart.order_product': 'order_id',
            'opencart.return': 'coalesce(order_id, 0)',
        }},
        'indexed': ['order_month', 'product_id'],
    }
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

order_lines as (
    select * from {{ ref('stg_opencart__order_lines') }}
    where {{ starloom.changed() }}
),

-- The orders with a discount, or with an unknown one since they have no rows in order_total.
discounts as (
    select * from {{ ref('int_shop__order_details') }}
    where (discount_stored != 0 or not has_totals) and {{ starloom.changed() }}
),

-- Lines share their order's discount by net value, or equally where they are free or all but cancel out.
weighted as (
    select
        order_lines.shop,
        order_lines.order_line_id,
        order_lines.order_id,
        {{ starloom.in_eur('discounts.discount_stored') }} as order_discount_eur,
        {{ starloom.in_reporting_currency('discounts.discount_stored') }} as order_discount,
        case
            when 1000 * abs(sum(order_lines.net_stored) over in_order) > sum(abs(order_lines.net_stored)) over in_order
                then coalesce(order_lines.net_stored, 0)
            else 1
        end as weight
    from order_lines
    inner join discounts on order_lines.shop = discounts.shop and order_lines.order_id = discounts.order_id
    inner join orders on order_lines.shop = orders.shop and order_lines.order_id = orders.order_id
    window in_order as (partition by order_lines.shop, order_lines.order_id)
),

running_weights as (
    select
        *,
        sum(weight) over (partition by shop, order_id order by order_line_id) as weight_so_far,
        sum(weight) over (partition by shop, order_id) as order_weight
    from weighted
),

-- The difference of two rounded running shares, so that the shares add up exactly.
shares as (
    select
        {% for column in ('discount_eur', 'discount') -%}
            {{ starloom.share('order_' ~ column, 'weight_so_far', 'order_weight') }}
            - {{ starloom.share('order_' ~ column, '(weight_so_far - weight)', 'order_weight') }} as {{ column }},
        {% endfor -%}
        shop,
        order_line_id
    from running_weights
),

returned_products as (
    select
        shop,
        order_id,
        product_id,
        {{ starloom.sum_of_counts('quantity') }} as quantity
    from {{ ref('stg_opencart__returns') }}
    where not has_impossible_quantity and {{ starloom.changed() }}
    group by shop, order_id, product_id
),

-- A return names a product and no line, so it goes to the order's first line of that product.
returned as (
    select
        returned_products.shop,
        min(order_lines.order_line_id) as order_line_id,
        returned_products.quantity
    from returned_products
    inner join order_lines
        on
            returned_products.shop = order_lines.shop and returned_products.order_id = order_lines.order_id
            and returned_products.product_id = order_lines.product_id
    group by returned_products.shop, returned_products.order_id, returned_products.product_id, returned_products.quantity
),

converted as (
    select
        order_lines.*,
        {{ starloom.in_eur('order_lines.net_stored') }} as net_eur,
        {{ starloom.in_eur('order_lines.tax_stored') }} as tax_eur,
        case
            when orders.total_eur is null then null
            when shares.order_line_id is null then 0
            else shares.discount_eur
        end as discount_eur,
        {{ starloom.in_reporting_currency('order_lines.net_stored') }} as net,
        {{ starloom.in_reporting_currency('order_lines.tax_stored') }} as tax,
        case
            when orders.total is null then null
            when shares.order_line_id is null then 0
            else shares.discount
        end as discount,
        {{ starloom.as_amount('cast(costs.unit_cost as decimal(19, 4)) * order_lines.quantity') }} as cost,
        orders.store_id,
        orders.order_date,
        orders.status_class,
        orders.is_revenue
    from order_lines
    inner join orders on order_lines.shop = orders.shop and order_lines.order_id = orders.order_id
    left join shares on order_lines.shop = shares.shop and order_lines.order_line_id = shares.order_line_id
    left join {{ ref('int_shop__unit_costs') }} as costs
        on
            lower(order_lines.model) = costs.model_key
            and coalesce(orders.order_date, date '1000-01-01') >= costs.valid_from
            and (costs.valid_to is null or orders.order_date < costs.valid_to)
)

select
    converted.order_line_id,
    converted.order_id,
    converted.product_id,
    converted.product_name,
    converted.quantity,
    converted.net_eur,
    converted.tax_eur,
    converted.discount_eur,
    converted.net,
    converted.tax,
    converted.discount,
    converted.cost,
    converted.net + converted.discount - converted.cost as margin,
    converted.model,
    converted.store_id,
    converted.order_date,
    {{ starloom.month_of('converted.order_date') }} as order_month,
    converted.status_class,
    coalesce(returned.quantity, 0) as quantity_returned,
    converted.is_revenue,
    -- Lines that an import or an extension wrote can have product 0. Only their model and name tell them apart.
    case
        when converted.product_id = 0
            then concat(coalesce(converted.model, ''), ' / ', coalesce(converted.product_name, ''))
        else {{ starloom.as_text('converted.product_id') }}
    end as product_key,
    converted.shop
from converted
left join returned on converted.shop = returned.shop and converted.order_line_id = returned.order_line_id
