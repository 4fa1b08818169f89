{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'customer_key'],
    meta={'follows': {'customer_key': {
        'int_shop__orders': 'customer_key',
        'int_shop__order_sequence': 'customer_key',
    }}}
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

first_orders as (
    select * from {{ ref('int_shop__order_sequence') }}
    where is_first_order and {{ starloom.changed() }}
),

-- It reads the table again, since DuckDB would hold every column of a CTE that is used twice.
contacts as (
    select
        shop,
        order_id,
        name,
        email,
        row_number() over (
            partition by shop, customer_key order by ordered_at is null asc, ordered_at desc, order_id desc
        ) as recency
    from {{ ref('int_shop__orders') }}
    where is_confirmed and (name is not null or email is not null) and {{ starloom.changed() }}
)

select
    orders.customer_key,
    orders.is_guest,
    min(orders.ordered_at) as first_order_at,
    max(orders.ordered_at) as last_order_at,
    count(*) as orders,
    {{ starloom.known_sum('orders.revenue_eur') }} as revenue_eur,
    count(*) - count(orders.total_eur) as orders_without_rate,
    min(first_orders.order_id) as first_order_id,
    {{ starloom.known_sum('orders.revenue') }} as revenue,
    count(case when orders.is_revenue then 1 end) as revenue_orders,
    count(*) - count(orders.revenue) as orders_left_out,
    max(contacts.name) as name,
    max(contacts.email) as email,
    orders.shop
from orders
left join first_orders on orders.shop = first_orders.shop and orders.order_id = first_orders.order_id
left join contacts on orders.shop = contacts.shop and orders.order_id = contacts.order_id and contacts.recency = 1
group by orders.shop, orders.customer_key, orders.is_guest
