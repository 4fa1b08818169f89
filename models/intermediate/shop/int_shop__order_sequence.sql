{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id'],
    meta={'follows': {'customer_key': {'int_shop__orders': 'customer_key'}}}
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

-- Orders with no date come last. Of those placed in the same second, the lowest id comes first.
sequenced as (
    select
        shop,
        order_id,
        customer_key,
        order_date,
        is_revenue,
        row_number() over in_sequence as order_number,
        count(case when is_revenue then 1 end) over in_sequence as revenue_orders_so_far,
        min(case when is_revenue then order_date end) over in_sequence as first_revenue_date,
        row_number() over (
            partition by shop, customer_key, is_revenue, {{ starloom.month_of('order_date') }}
            order by ordered_at, order_id
        ) as number_in_month
    from orders
    window in_sequence as (partition by shop, customer_key order by ordered_at is null, ordered_at, order_id)
)

select
    shop,
    order_id,
    customer_key,
    order_date,
    case when is_revenue then {{ starloom.month_of('first_revenue_date') }} end as first_month,
    order_number = 1 as is_first_order,
    is_revenue and revenue_orders_so_far = 1 as is_first_revenue,
    is_revenue and number_in_month = 1 as is_first_in_month
from sequenced
