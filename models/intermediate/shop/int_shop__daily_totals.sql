{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_date', 'store_id', 'first_month', 'is_revenue'],
    meta={'follows': {'order_date': {'int_shop__orders': 'order_date', 'int_shop__order_sequence': 'order_date'}}}
) }}

-- OpenCart's dashboard counts a checkout at the void status too, so the stored totals have it, as cancelled.
with orders as (
    select * from {{ ref('int_shop__orders') }}
    where order_status_id > 0 and invalid_reason is null and {{ starloom.changed() }}
),

order_sequence as (
    select * from {{ ref('int_shop__order_sequence') }}
)

select
    orders.shop,
    orders.order_date,
    orders.store_id,
    order_sequence.first_month,
    orders.is_revenue,
    count(case when orders.is_confirmed then 1 end) as orders,
    count(case when order_sequence.is_first_in_month then 1 end) as first_in_month_orders,
    count(case when orders.is_confirmed and orders.total_eur is null then 1 end) as orders_without_rate,
    count(*) - count(orders.revenue) as orders_left_out,
    count(case when orders.is_confirmed and not orders.is_status_settled then 1 end) as orders_at_unclear_status,
    coalesce(sum(orders.revenue_eur), 0) as revenue_eur,
    coalesce(sum(orders.revenue), 0) as revenue,
    coalesce(sum(orders.unadjusted_revenue), 0) as unadjusted_revenue,
    coalesce(sum(orders.total_stored), 0) as total_stored,
    coalesce(
        sum(case when orders.status_class = 'cancelled' or not orders.is_confirmed then orders.total_stored end), 0
    ) as cancelled_stored,
    sum(orders.prepaid_stored) as prepaid_stored,
    sum(orders.vouchers_stored) as vouchers_stored,
    coalesce(sum(orders.revenue_stored), 0) as revenue_stored
from orders
left join order_sequence on orders.shop = order_sequence.shop and orders.order_id = order_sequence.order_id
group by orders.shop, orders.order_date, orders.store_id, order_sequence.first_month, orders.is_revenue
