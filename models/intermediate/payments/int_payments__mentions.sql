{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'transaction_key', 'remittance_number', 'last_word', 'matched_by'],
    meta={'follows': {'order_id': {'int_shop__invoices': 'order_id', 'int_shop__order_details': 'order_id'}}}
) }}

with invoices as (
    select * from {{ ref('int_shop__invoices') }}
    where order_status_id > 0 and {{ starloom.changed() }}
),

-- fct_orders cannot tell this, since it has refunds, and who paid decides which of a provider's refunds count.
confirmed as (
    select
        invoices.shop,
        invoices.order_id,
        invoices.invoice_number
    from invoices
    inner join {{ ref('int_shop__order_details') }} as details
        on invoices.shop = details.shop and invoices.order_id = details.order_id
    inner join {{ ref('int_shop__settings') }} as settings on invoices.shop = settings.shop
    where details.magnitude_stored is not null and not {{ starloom.is_abandoned_at_void('details', 'invoices') }}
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
