{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='order_id',
    meta={'follows': {'customer_key': {'int_shop__orders': 'customer_key'}}}
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

-- Orders with no date come last. Of those placed in the same second, the lowest id comes first.
sequenced as (
    select
        order_id,
        customer_key,
        order_date,
        row_number() over in_sequence as order_number,
        first_value(order_date) over in_sequence as first_order_date,
        lag(order_date) over in_sequence as previous_order_date
    from orders
    window in_sequence as (partition by customer_key order by ordered_at is null, ordered_at, order_id)
)

select
    order_id,
    customer_key,
    order_date,
    {{ starloom.month_of('first_order_date') }} as first_month,
    order_number = 1 as is_first_order,
    case
        when order_number = 1 then true
        when order_date is null then previous_order_date is not null
        else previous_order_date < {{ starloom.month_of('order_date') }}
    end as is_first_in_month
from sequenced
