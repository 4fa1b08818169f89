{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_line_id'],
    meta={
        'follows': {
            'order_id': {
                'int_shop__orders': 'order_id',
                'int_shop__order_details': 'order_id',
                'int_shop__line_discounts': 'order_id',
                'int_shop__returned_lines': 'order_id',
                'opencart.order_product': 'order_id',
            },
            'order_date': {'int_shop__daily_rates': 'order_date'},
        },
        'indexed': ['order_month', 'product_id'],
    }
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

-- Converting running sums, which start with the shipping's, makes the rounded discounts add up exactly.
discounts as (
    select
        shop,
        order_line_id,
        sum(discount_stored) as amount,
        sum(sum(discount_stored)) over (partition by shop, order_id order by coalesce(order_line_id, -1)) as so_far,
        count(case when is_estimated then 1 end) > 0 as is_estimated
    from {{ ref('int_shop__line_discounts') }}
    where order_id in (select orders.order_id from orders)
    group by shop, order_id, order_line_id
),

returned as (
    select
        shop,
        order_line_id,
        {{ starloom.sum_of_counts('quantity') }} as quantity,
        {{ starloom.sum_of_counts('case when is_refunded then quantity else 0 end') }} as refunded
    from {{ ref('int_shop__returned_lines') }}
    group by shop, order_line_id
),

converted as (
    select
        sold.*,
        {% for ending, converted in (('_eur', starloom.in_eur), ('', starloom.in_reporting_currency)) -%}
            {{ converted('sold.net_stored') }} as net{{ ending }},
            {{ converted('sold.tax_stored') }} as tax{{ ending }},
            case
                when orders.total{{ ending }} is null or not details.has_totals then null
                when discounts.order_line_id is null then 0
                else {{ converted('discounts.so_far') }} - {{ converted('discounts.so_far - discounts.amount') }}
            end as discount{{ ending }},
        {% endfor -%}
        {{ starloom.line_cost('costs', 'sold.quantity', 'rates') }} as cost,
        costs.currency_code as cost_currency,
        coalesce(discounts.is_estimated, false) as is_discount_estimated,
        coalesce(returned.quantity, 0) as quantity_returned,
        coalesce(returned.refunded, 0) as quantity_refunded,
        orders.store_id,
        orders.order_date,
        orders.status_class,
        orders.is_revenue
    from {{ ref('stg_opencart__order_lines') }} as sold
    inner join orders on sold.shop = orders.shop and sold.order_id = orders.order_id
    inner join {{ ref('int_shop__order_details') }} as details
        on orders.shop = details.shop and orders.order_id = details.order_id
    left join discounts on sold.shop = discounts.shop and sold.order_line_id = discounts.order_line_id
    left join returned on sold.shop = returned.shop and sold.order_line_id = returned.order_line_id
    left join {{ ref('int_shop__unit_costs') }} as costs
        on
            sold.shop = costs.shop and lower(sold.model) = costs.model_key
            and coalesce(orders.order_date, date '1000-01-01') >= costs.valid_from
            and coalesce(orders.order_date, date '9999-12-30') < coalesce(costs.valid_to, date '9999-12-31')
    left join {{ ref('int_shop__conversions') }} as rates
        on costs.currency_code = rates.currency_code and {{ starloom.is_same('orders.order_date', 'rates.order_date') }}
),

kept as (
    select
        *,
        {% for name, amount in (('net_goods', '(net + discount)'), ('cost_after_returns', 'cost')) -%}
            case
                when quantity_refunded = 0 then {{ amount }}
                else {{ starloom.share(amount, 'cast(quantity - quantity_refunded as decimal(10, 0))', 'quantity') }}
            end as {{ name }},
        {% endfor -%}
        net + discount - cost as margin
    from converted
)

select
    order_line_id,
    order_id,
    product_id,
    product_name,
    quantity,
    net_eur,
    tax_eur,
    discount_eur,
    net,
    tax,
    discount,
    cost,
    margin,
    model,
    store_id,
    order_date,
    {{ starloom.month_of('order_date') }} as order_month,
    status_class,
    quantity_returned,
    is_revenue,
    -- Lines that an import or an extension wrote can have product 0. Only their model and name tell them apart.
    case
        when product_id = 0 then concat(coalesce(model, ''), ' / ', coalesce(product_name, ''))
        else {{ starloom.as_text('product_id') }}
    end as product_key,
    is_discount_estimated,
    cost_currency,
    quantity_refunded,
    net_goods,
    cost_after_returns,
    net_goods - cost_after_returns as margin_after_returns,
    shop
from kept
