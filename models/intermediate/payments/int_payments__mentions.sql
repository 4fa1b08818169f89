{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['order_id', 'transaction_key', 'remittance_number', 'last_word', 'matched_by'],
    meta={'follows': {'order_id': {'fct_orders': 'order_id'}}}
) }}

with order_numbers as (
    select
        order_id,
        'order number' as matched_by,
        {{ starloom.joinable_text(starloom.as_text('order_id')) }} as phrase
    from {{ ref('fct_orders') }}
    where {{ starloom.changed() }}
    union all
    select
        order_id,
        'invoice number' as matched_by,
        {{ starloom.joinable_text(starloom.words('invoice_number')) }} as phrase
    from {{ ref('fct_orders') }}
    where invoice_number is not null and {{ starloom.changed() }}
)

select
    order_numbers.order_id,
    phrases.transaction_key,
    phrases.remittance_number,
    phrases.first_word,
    phrases.last_word,
    phrases.follows_an_order_word,
    phrases.is_beside_a_month,
    order_numbers.matched_by,
    cast(orders.ordered_at as date) as order_date,
    orders.currency_code,
    coalesce(orders.payment_code not like 'bank_transfer%', false) as is_paid_otherwise,
    {{ starloom.payable('orders.total_charged', 'orders.currency_code') }} as amount_due
from order_numbers
inner join {{ ref('int_payments__phrases') }} as phrases on order_numbers.phrase = phrases.phrase
inner join {{ ref('fct_orders') }} as orders on order_numbers.order_id = orders.order_id
