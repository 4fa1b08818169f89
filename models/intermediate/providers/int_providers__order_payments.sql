{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='row_key',
    meta={'follows': {}, 'indexed': ['order_id']}
) }}

{% set transfers = starloom.optional_ref('int_payments__candidates') -%}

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

{% if transfers -%}
    paid_at_the_bank as (
        select
            shop,
            order_id
        from {{ transfers }}
        where is_unreversed
        group by shop, order_id
        having sum(amount_paid) >= min(amount_due)
    ),

{% endif -%}
-- An order that was paid twice takes one payment, so giving back the other refunds no sale. The one that it takes can
-- be a transfer, as after a direct debit that failed.
payments as (
    select
        own_orders.*,
        transactions.gross,
        row_number() over (
            partition by own_orders.shop, own_orders.order_id
            order by coalesce(refunded.amount, 0), transactions.transaction_date, transactions.row_key
        ){{ ' + case when paid_at_the_bank.order_id is null then 0 else 1 end' if transfers }} as payment_number
    from own_orders
    inner join transactions on own_orders.row_key = transactions.row_key
    left join refunded on own_orders.row_key = refunded.payment_key
    {% if transfers -%}
        left join paid_at_the_bank
            on
                own_orders.shop = paid_at_the_bank.shop and own_orders.order_id = paid_at_the_bank.order_id
                and transactions.gross <= refunded.amount
    {% endif -%}
    where transactions.kind = 'payment'
),

unfollowed as (
    select
        own_orders.*,
        transactions.gross,
        row_number() over (
            partition by own_orders.shop, own_orders.order_id, transactions.gross
            order by transactions.transaction_date, transactions.row_key
        ) as refund_number
    from own_orders
    inner join transactions on own_orders.row_key = transactions.row_key
    left join followed on own_orders.row_key = followed.row_key
    where transactions.kind = 'refund' and followed.row_key is null
),

-- Each transaction, with the one whose order it has. A refund whose payment is in no file goes by its own number,
-- unless it is just a second payment that goes back. `whole` is the order's amount in the transaction's currency.
ties as (
    select
        payments.row_key,
        payments.row_key as candidate_key,
        payments.gross as whole
    from payments
    where payments.payment_number = 1
    union all
    select
        followed.row_key,
        payments.row_key as candidate_key,
        payments.gross as whole
    from followed
    inner join payments on followed.payment_key = payments.row_key and payments.payment_number = 1
    union all
    select
        unfollowed.row_key,
        unfollowed.row_key as candidate_key,
        unfollowed.expected_amount as whole
    from unfollowed
    left join payments
        on
            unfollowed.shop = payments.shop and unfollowed.order_id = payments.order_id
            and payments.payment_number = unfollowed.refund_number + 1 and unfollowed.gross = -payments.gross
    where payments.row_key is null
),

-- Where the provider converted it, and does not say from what, a refund is the same share of the order as of `whole`.
{% set share = starloom.divide('orders.amount_due * abs(transactions.gross)', 'ties.whole') -%}
amounts as (
    select
        ties.row_key,
        orders.shop,
        orders.order_id,
        transactions.provider,
        transactions.kind,
        greatest(transactions.transaction_date, orders.order_date) as transaction_date,
        case when ties.row_key = ties.candidate_key then orders.matched_by else 'its payment' end as matched_by,
        case
            when transactions.customer_currency = orders.currency_code then abs(transactions.customer_amount)
            when abs(transactions.gross) >= ties.whole * 0.95 then orders.amount_due
            else {{ starloom.payable(share, 'orders.currency_code') }}
        end * case when transactions.gross < 0 then -1 else 1 end as amount
    from ties
    inner join transactions on ties.row_key = transactions.row_key
    inner join own_orders as orders on ties.candidate_key = orders.row_key
),

-- A chargeback that was won, or a refund that failed, is given back. That undoes a refund of the same amount, or else
-- as much of the earliest ones.
{% set same_refund = 'partition by shop, order_id, kind, abs(amount)' -%}
paired as (
    select
        *,
        row_number() over ({{ same_refund }}, amount order by transaction_date, row_key)
        > count(case when amount > 0 then 1 end) over ({{ same_refund }}) as is_unpaired
    from amounts
),

netted as (
    select
        *,
        sum(case when amount < 0 then -amount else 0 end) over (
            partition by shop, order_id order by is_unpaired, transaction_date, row_key rows unbounded preceding
        )
        - sum(case when kind = 'refund' and amount > 0 then amount else 0 end) over (partition by shop, order_id)
            as refunded_so_far
    from paired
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
    cast(case when amount < 0 and refunded_so_far > 0 then least(-amount, refunded_so_far) end as decimal(19, 4))
        as stated_refund
from netted
