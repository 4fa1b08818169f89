{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'tax_name'],
    meta={
        'follows': {'order_id': {
            'int_shop__orders': 'order_id',
            'int_shop__order_details': 'order_id',
            'opencart.order_total': 'order_id',
        }},
        'indexed': ['quarter_start'],
    }
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

details as (
    select * from {{ ref('int_shop__order_details') }}
    where {{ starloom.changed() }}
),

taxes as (
    select
        shop,
        order_id,
        tax_name,
        min(order_total_id) as first_id,
        sum(coalesce(amount_stored, 0)) as amount
    from {{ ref('stg_opencart__order_totals') }}
    where part = 'tax' and {{ starloom.changed() }}
    group by shop, order_id, tax_name
),

-- The running sum goes on from that of fct_orders, so that an order's taxes add up exactly to its `tax`.
running_sums as (
    select
        taxes.*,
        {{ starloom.sum_of_parts(['discount', 'goods', 'shipping']) }}
        + sum(taxes.amount) over (partition by taxes.shop, taxes.order_id order by taxes.first_id) as so_far
    from taxes
    inner join details on taxes.shop = details.shop and taxes.order_id = details.order_id
)

select
    orders.order_id,
    running_sums.tax_name,
    orders.store_id,
    orders.order_date,
    {{ starloom.quarter_of('orders.order_date') }} as quarter_start,
    orders.status_class,
    coalesce(orders.shipping_country, orders.country) as country,
    orders.currency_code,
    cast(running_sums.amount * orders.charged_per_stored as decimal(34, 12)) as tax_charged,
    {{ starloom.in_eur('running_sums.so_far') }}
    - {{ starloom.in_eur('running_sums.so_far - running_sums.amount') }} as tax_eur,
    {{ starloom.in_reporting_currency('running_sums.so_far') }}
    - {{ starloom.in_reporting_currency('running_sums.so_far - running_sums.amount') }} as tax,
    orders.is_revenue,
    orders.shop
from running_sums
inner join orders on running_sums.shop = orders.shop and running_sums.order_id = orders.order_id
