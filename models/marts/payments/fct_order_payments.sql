{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['order_id', 'transaction_key'],
    meta={'follows': {'order_id': {'int_payments__candidates': 'order_id'}}}
) }}

with candidates as (
    select * from {{ ref('int_payments__candidates') }}
    where amount_paid is not null and {{ starloom.changed() }}
),

-- A reversal takes back from each order what its credit gave.
shares as (
    select
        order_id,
        transaction_key,
        booking_date,
        currency,
        amount_paid,
        matched_by,
        amount_due
    from candidates
    union all
    select
        candidates.order_id,
        reversals.transaction_key,
        reversals.booking_date,
        candidates.currency,
        -candidates.amount_paid as amount_paid,
        candidates.matched_by,
        candidates.amount_due
    from {{ ref('int_payments__reversals') }} as reversals
    inner join candidates
        on
            reversals.credit_key = candidates.transaction_key
            and reversals.credit_remittance_number = candidates.remittance_number
    where reversals.reverses_credit
),

-- A batch can have several payments for one order.
payments as (
    select
        order_id,
        transaction_key,
        booking_date,
        currency,
        cast(sum(amount_paid) as decimal(28, 4)) as amount,
        min(matched_by) as matched_by,
        min(amount_due) as amount_due
    from shares
    group by order_id, transaction_key, booking_date, currency
),

-- On one day, a reversal comes after the payments.
running as (
    select
        *,
        sum(amount) over (
            partition by order_id order by booking_date, amount < 0, transaction_key rows unbounded preceding
        ) as paid_so_far
    from payments
)

select
    order_id,
    transaction_key,
    booking_date,
    currency as currency_code,
    amount,
    matched_by,
    amount_due,
    cast(paid_so_far as decimal(28, 4)) as paid_so_far,
    case
        when amount < 0 then 'reversal'
        when paid_so_far < amount_due then 'part payment'
        when paid_so_far = amount_due then 'paid in full'
        when paid_so_far > amount_due then 'overpayment'
    end as payment_status
from running
