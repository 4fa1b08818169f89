{{ config(materialized='incremental', incremental_strategy='merge', unique_key='row_key', meta={'follows': {}}) }}

{% set order_columns = ['shop', 'order_id', 'order_date', 'currency_code', 'amount_due'] -%}

with transactions as (
    select * from {{ ref('int_providers__transactions') }}
),

own_orders as (
    select * from {{ ref('int_providers__candidates') }}
    where is_only_order
),

followed as (
    select
        refunds.row_key,
        min(payments.row_key) as payment_key,
        min(refunds.gross) as gross
    from transactions as refunds
    inner join transactions as payments
        on refunds.provider = payments.provider and refunds.payment_id = payments.payment_id
    where refunds.kind = 'refund' and payments.kind = 'payment'
    group by refunds.row_key
),

refunded as (
    select
        payment_key,
        -sum(gross) as amount
    from followed
    group by payment_key
),

-- An order that was paid twice takes one payment, so giving back the other refunds no sale.
payments as (
    select
        own_orders.*,
        transactions.gross,
        row_number() over (
            partition by own_orders.shop, own_orders.order_id
            order by coalesce(refunded.amount, 0), transactions.transaction_date, transactions.row_key
        ) as payment_number
    from own_orders
    inner join transactions on own_orders.row_key = transactions.row_key
    left join refunded on own_orders.row_key = refunded.payment_key
    where transactions.kind = 'payment'
),

-- `whole` is what the order's whole amount comes to in the transaction's currency.
ties as (
    select row_key, {{ order_columns | join(', ') }}, matched_by, gross as whole
    from payments
    where payment_number = 1
    union all
    select followed.row_key, payments.{{ order_columns | join(', payments.') }}, 'its payment' as matched_by, payments.gross as whole
    from followed
    inner join payments on followed.payment_key = payments.row_key
    where payments.payment_number = 1
    union all
    select own_orders.row_key, own_orders.{{ order_columns | join(', own_orders.') }}, own_orders.matched_by, own_orders.expected_amount as whole
    from own_orders
    inner join transactions on own_orders.row_key = transactions.row_key
    left join followed on own_orders.row_key = followed.row_key
    where transactions.kind = 'refund' and followed.row_key is null
),

-- Where the provider converted it, and does not say from what, a refund is the same share of the order as of `whole`.
amounts as (
    select
        ties.*,
        transactions.provider,
        transactions.kind,
        greatest(transactions.transaction_date, ties.order_date) as transaction_date,
        case
            when transactions.customer_currency = ties.currency_code then abs(transactions.customer_amount)
            when abs(transactions.gross) >= ties.whole * 0.95 then ties.amount_due
            else {{ starloom.payable(starloom.divide('ties.amount_due * abs(transactions.gross)', 'ties.whole'), 'ties.currency_code') }}
        end * case when transactions.gross < 0 then -1 else 1 end as amount
    from ties
    inner join transactions on ties.row_key = transactions.row_key
),

-- A chargeback that was won, or a refund that failed, is given back. It then refunds nothing.
{% set same_refund = 'partition by shop, order_id, kind, abs(amount)' -%}
paired as (
    select
        *,
        row_number() over ({{ same_refund }}, amount order by transaction_date, row_key)
        <= count(case when amount > 0 then 1 end) over ({{ same_refund }}) as is_given_back
    from amounts
)

select
    row_key,
    shop,
    order_id,
    provider,
    transaction_date,
    matched_by,
    cast(amount as decimal(28, 4)) as amount,
    kind = 'refund' as is_refund,
    amount < 0 and not is_given_back as is_stated_refund
from paired
