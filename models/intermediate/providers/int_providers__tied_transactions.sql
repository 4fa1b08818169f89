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
                and transactions.gross * 0.95 <= refunded.amount
    {% endif -%}
    where transactions.kind = 'payment'
),

unfollowed as (
    select
        own_orders.*,
        transactions.transaction_date,
        transactions.gross < 0 and abs(transactions.customer_amount) >= own_orders.expected_amount
        * case when transactions.customer_currency = own_orders.currency_code then 1 else 0.95 end as is_whole
    from own_orders
    inner join transactions on own_orders.row_key = transactions.row_key
    left join followed on own_orders.row_key = followed.row_key
    where transactions.kind = 'refund' and followed.row_key is null
),

numbered as (
    select
        *,
        row_number() over (partition by shop, order_id, is_whole order by transaction_date, row_key) as refund_number
    from unfollowed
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
        numbered.row_key,
        numbered.row_key as candidate_key,
        numbered.expected_amount as whole
    from numbered
    left join payments
        on
            numbered.shop = payments.shop and numbered.order_id = payments.order_id
            and numbered.is_whole and payments.payment_number = numbered.refund_number + 1
    where payments.row_key is null
)

select
    ties.row_key,
    ties.whole,
    orders.shop,
    orders.order_id,
    orders.currency_code,
    orders.amount_due,
    transactions.provider,
    transactions.kind,
    transactions.gross,
    transactions.customer_amount,
    transactions.customer_currency,
    greatest(transactions.transaction_date, orders.order_date) as transaction_date,
    case when ties.row_key = ties.candidate_key then orders.matched_by else 'its payment' end as matched_by
from ties
inner join transactions on ties.row_key = transactions.row_key
inner join own_orders as orders on ties.candidate_key = orders.row_key
