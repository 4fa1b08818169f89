{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='customer_key',
    meta={'follows': {'customer_key': {'int_shop__orders': 'customer_key'}}}
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

-- Of orders placed in the same second, and of those with no date, the lowest id comes first.
sequenced as (
    select
        order_id,
        customer_key,
        is_guest,
        ordered_at,
        total_eur,
        revenue_eur,
        row_number() over (
            partition by customer_key order by ordered_at is null, ordered_at, order_id
        ) as order_number
    from orders
)

select
    customer_key,
    is_guest,
    min(ordered_at) as first_order_at,
    max(ordered_at) as last_order_at,
    count(*) as orders,
    coalesce(sum(revenue_eur), 0) as revenue_eur,
    count(*) - count(total_eur) as orders_without_rate,
    min(case when order_number = 1 then order_id end) as first_order_id
from sequenced
group by customer_key, is_guest
