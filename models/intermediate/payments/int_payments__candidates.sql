{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['order_id', 'transaction_key', 'remittance_number'],
    meta={'follows': {}}
) }}

{% set same_payment = 'over (partition by transaction_key, remittance_number)' -%}

with sides as (
    select true as is_credit
    union all
    select false as is_credit
),

-- The credits that were taken back, and the reversals that did it.
cancelled_out as (
    select distinct
        case when sides.is_credit then reversals.credit_key else reversals.transaction_key end as transaction_key,
        case when sides.is_credit then reversals.credit_remittance_number else reversals.remittance_number end
            as remittance_number
    from {{ ref('int_payments__reversals') }} as reversals
    cross join sides
    where reversals.reverses_credit
),

-- Such a reversal needs no orders of its own, since fct_order_payments gives it those of its credit.
payments as (
    select
        named.*,
        named.is_only_order and not named.is_doubtful as is_single,
        cancelled_out.transaction_key is null as is_unreversed
    from {{ ref('int_payments__named_orders') }} as named
    left join cancelled_out
        on
            named.transaction_key = cancelled_out.transaction_key
            and named.remittance_number = cancelled_out.remittance_number
    where named.amount > 0 or cancelled_out.transaction_key is null
),

-- What an order still lacks on that day, after the payments that named it alone.
after_single_payments as (
    select
        *,
        amount_due
        - sum(case when is_single and is_unreversed then amount else 0 end) over (
            partition by order_id order by booking_date
        ) as first_open
    from payments
),

first_shares as (
    select
        *,
        case
            when is_unreversed and not is_single then {{ starloom.share_of_payment('first_open') }}
        end as first_share
    from after_single_payments
),

-- The same, also after earlier payments that named several orders.
after_shared_payments as (
    select
        *,
        first_open - coalesce(sum(first_share) over (
            partition by order_id
            order by booking_date, transaction_key, remittance_number rows between unbounded preceding and 1 preceding
        ), 0) as amount_open
    from first_shares
),

shares as (
    select
        *,
        case when is_single then amount else {{ starloom.share_of_payment('amount_open') }} end as amount_paid
    from after_shared_payments
)

select
    order_id,
    transaction_key,
    remittance_number,
    booking_date,
    currency,
    amount,
    remittance_text,
    matched_by,
    amount_due,
    is_doubtful,
    count(amount_paid) {{ same_payment }} > 0 as is_settled,
    amount_paid
from shares
