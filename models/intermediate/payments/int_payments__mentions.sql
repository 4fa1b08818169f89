{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'transaction_key', 'remittance_number', 'last_word', 'matched_by'],
    meta={'follows': {'order_id': {'int_shop__invoices': 'order_id', 'fct_orders': 'order_id'}}}
) }}

with confirmed as (
    select
        shop,
        order_id,
        invoice_number
    from {{ ref('fct_orders') }}
    where {{ starloom.changed() }}
),

order_numbers as (
    select
        shop,
        order_id,
        'order number' as matched_by,
        {{ starloom.joinable_text(starloom.as_text('order_id')) }} as phrase
    from confirmed
    union all
    select
        shop,
        order_id,
        'invoice number' as matched_by,
        {{ starloom.joinable_text(starloom.words('invoice_number')) }} as phrase
    from confirmed
    where invoice_number is not null
)

select
    order_numbers.shop,
    order_numbers.order_id,
    phrases.transaction_key,
    phrases.remittance_number,
    phrases.first_word,
    phrases.last_word,
    phrases.follows_an_order_word or {{ starloom.replace_pattern('phrases.phrase', '[0-9]', '') }} != '' as is_explicit,
    order_numbers.matched_by,
    orders.order_date,
    orders.currency_code,
    coalesce({{ starloom.paid_by('orders.payment_code') }} != 'bank', false) as is_paid_otherwise,
    orders.amount_due
from order_numbers
inner join {{ ref('int_payments__phrases') }} as phrases on order_numbers.phrase = phrases.phrase
inner join {{ ref('int_shop__invoices') }} as orders
    on order_numbers.shop = orders.shop and order_numbers.order_id = orders.order_id
