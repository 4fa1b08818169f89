{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'row_key'],
    meta={
        'follows': {'order_id': {
            'int_shop__invoices': 'order_id',
            'opencart.paypal_order': 'order_id',
            'opencart.paypal_checkout_integration_order': 'order_id',
        }},
        'indexed': ['row_key'],
    }
) }}

with invoices as (
    select * from {{ ref('int_shop__invoices') }}
    where {{ starloom.changed() }}
),

transactions as (
    select
        *,
        replace(numbers, ' ', ',') as number_list
    from {{ ref('int_providers__transactions') }}
    where kind in ('payment', 'refund')
),

-- A number such as INV-2025-7 is compared whole, without its letters, and by its digits alone.
numbers as (
    select distinct
        transactions.row_key,
        {{ starloom.joinable_text('listed.item') }} as whole,
        {{ starloom.joinable_text(starloom.replace_pattern('listed.item', '^[^0-9]+', '')) }} as without_letters,
        {{ starloom.joinable_text(starloom.replace_pattern('listed.item', '[^0-9]', '')) }} as digits
    from transactions
    cross join {{ starloom.split_list('transactions.number_list', 'listed') }}
),

mentions as (
    select
        transactions.row_key,
        known.shop,
        known.order_id,
        1 as strength
    from transactions
    inner join {{ ref('stg_opencart__paypal_transactions') }} as known
        on transactions.payment_id = known.transaction_id
    where transactions.provider = 'paypal'
    union all
    select
        numbers.row_key,
        invoices.shop,
        invoices.order_id,
        case when numbers.whole = upper(invoices.invoice_number) and numbers.whole != numbers.digits then 2 else 4 end
            as strength
    from invoices
    inner join numbers on {{ starloom.replace_pattern('invoices.invoice_number', '[^0-9]', '') }} = numbers.digits
    union all
    select
        numbers.row_key,
        invoices.shop,
        invoices.order_id,
        3 as strength
    from invoices
    inner join numbers on {{ starloom.as_text('invoices.order_id') }} = numbers.without_letters
),

strongest as (
    select
        row_key,
        shop,
        order_id,
        min(strength) as strength
    from mentions
    group by row_key, shop, order_id
)

select
    strongest.shop,
    strongest.order_id,
    strongest.row_key,
    strongest.strength,
    case strongest.strength when 1 then 'transaction id' when 3 then 'order number' else 'invoice number' end
        as matched_by,
    invoices.order_date,
    invoices.currency_code,
    invoices.amount_due,
    coalesce({{ starloom.paid_by('invoices.payment_code') }} = transactions.provider, false) as is_paid_here
from strongest
inner join invoices on strongest.shop = invoices.shop and strongest.order_id = invoices.order_id
inner join transactions on strongest.row_key = transactions.row_key
-- The provider's clock can be a day behind the shop's.
where {{ starloom.days_between('invoices.order_date', 'transactions.transaction_date') }} >= -1
