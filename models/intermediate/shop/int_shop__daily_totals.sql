{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['order_date', 'store_id', 'first_month'],
    meta={'follows': {'order_date': {'int_shop__orders': 'order_date', 'int_shop__order_sequence': 'order_date'}}}
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

places as (
    select * from {{ ref('int_shop__order_sequence') }}
)

select
    orders.order_date,
    orders.store_id,
    places.first_month,
    count(*) as orders,
    count(case when places.is_first_in_month then 1 end) as first_in_month_orders,
    count(*) - count(orders.total_eur) as orders_without_rate,
    coalesce(sum(orders.revenue_eur), 0) as revenue_eur,
    coalesce(sum(orders.total_stored), 0) as total_stored,
    coalesce(sum(case when orders.status_class = 'cancelled' then orders.total_stored end), 0) as cancelled_stored,
    coalesce(sum(case when orders.status_class = 'refunded' then orders.total_stored end), 0) as refunded_stored,
    coalesce(sum(case when orders.status_class in ('open', 'complete') then orders.total_stored end), 0)
        as revenue_stored
from orders
left join places on orders.order_id = places.order_id
group by orders.order_date, orders.store_id, places.first_month
