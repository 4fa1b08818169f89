{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'transaction_key'],
    meta={'follows': {'order_id': {
        'int_payments__candidates': 'order_id', 'fct_orders': 'order_id', 'fct_order_status_changes': 'order_id',
    }}}
) }}

with candidates as (
    select * from {{ ref('int_payments__candidates') }}
    where amount_paid is not null and {{ starloom.changed() }}
),

-- A reversal takes back from each order what its credit gave.
shares as (
    select
        shop,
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
        candidates.shop,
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
        shop,
        order_id,
        transaction_key,
        booking_date,
        currency,
        cast(sum(amount_paid) as decimal(28, 4)) as amount,
        min(matched_by) as matched_by,
        min(amount_due) as amount_due
    from shares
    group by shop, order_id, transaction_key, booking_date, currency
),

-- On one day, a reversal comes after the payments.
running as (
    select
        *,
        sum(amount) over (
            partition by shop, order_id order by booking_date, amount < 0, transaction_key rows unbounded preceding
        ) as paid_so_far
    from payments
),

last_changes as (
    select
        shop,
        order_id,
        max(changed_at) as changed_at
    from {{ ref('fct_order_status_changes') }}
    where {{ starloom.changed() }}
    group by shop, order_id
)

select
    running.order_id,
    running.transaction_key,
    running.booking_date,
    running.currency as currency_code,
    running.amount,
    running.matched_by,
    cast(running.amount_due as decimal(28, 4)) as amount_due,
    cast(running.paid_so_far as decimal(28, 4)) as paid_so_far,
    case
        when running.amount < 0 then 'reversal'
        when orders.order_id is null or orders.status_class = 'cancelled' then 'not owed'
        when
            orders.status_class = 'refunded'
            and running.booking_date > cast(coalesce(last_changes.changed_at, orders.ordered_at) as date)
            then 'not owed'
        when running.paid_so_far < running.amount_due then 'part payment'
        when running.paid_so_far = running.amount_due then 'paid in full'
        when running.paid_so_far > running.amount_due then 'overpayment'
    end as payment_status,
    running.shop
from running
left join {{ ref('fct_orders') }} as orders on running.shop = orders.shop and running.order_id = orders.order_id
left join last_changes on running.shop = last_changes.shop and running.order_id = last_changes.order_id
