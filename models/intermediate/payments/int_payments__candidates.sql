{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'transaction_key', 'remittance_number'],
    meta={'follows': {}, 'indexed': ['transaction_key']}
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
        cancelled_out.transaction_key is null as is_unreversed
    from {{ ref('int_payments__named_orders') }} as named
    left join cancelled_out
        on
            named.transaction_key = cancelled_out.transaction_key
            and named.remittance_number = cancelled_out.remittance_number
    where named.direction = 'credit' or (named.direction = 'reversal' and cancelled_out.transaction_key is null)
),

-- What an order still lacks on that day, after the payments that were for it alone.
after_single_payments as (
    select
        *,
        amount_due
        - sum(case when is_single and is_unreversed then amount else 0 end) over (
            partition by shop, order_id order by booking_date
        ) as first_open
    from payments
),

first_shares as (
    {{ starloom.with_shares('after_single_payments', 'first_open', 'first_share') }}
),

-- The same, also after the earlier payments that their amounts settled.
after_shared_payments as (
    select
        *,
        first_open - coalesce(sum(case when is_unreversed and not is_single then first_share end) over (
            partition by shop, order_id
            order by booking_date, transaction_key, remittance_number rows between unbounded preceding and 1 preceding
        ), 0) as amount_open
    from first_shares
),

last_shares as (
    {{ starloom.with_shares('after_shared_payments', 'amount_open', 'last_share') }}
),

shares as (
    select
        *,
        case when is_single then amount else last_share end as amount_paid
    from last_shares
)

select
    shop,
    order_id,
    transaction_key,
    remittance_number,
    booking_date,
    currency,
    amount,
    remittance_text,
    matched_by,
    amount_due,
    count(amount_paid) {{ same_payment }} > 0 as is_settled,
    count(amount_paid) {{ same_payment }} = 0
    and count(case when is_explicit or amount_open = amount or last_share_in_shop > 0 then 1 end) {{ same_payment }} > 0
        as is_ambiguous,
    amount_paid,
    is_unreversed
from shares
