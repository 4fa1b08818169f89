{% set amount = starloom.money_text('amount', 'currency') -%}
{% set payment = "concat_ws(' on ', " ~ amount ~ ', ' ~ starloom.as_text('booking_date') ~ ')' -%}
{% set orders = 'replace(' ~ starloom.join_list(starloom.as_text('order_id'), 'order_id') ~ ", ',', ', ')" -%}

-- Reversals whose credit is not known, each with the orders that credits of its amount have paid.
with unmatched_reversals as (
    select distinct
        reversals.transaction_key,
        reversals.remittance_number,
        reversals.booking_date,
        reversals.currency,
        reversals.amount,
        candidates.order_id
    from (
        select
            *,
            count(case when reverses_credit then 1 end) over (partition by transaction_key, remittance_number) as ties
        from {{ ref('int_payments__reversals') }}
    ) as reversals
    inner join {{ ref('int_payments__candidates') }} as candidates
        on
            reversals.credit_key = candidates.transaction_key
            and reversals.credit_remittance_number = candidates.remittance_number
    where reversals.ties = 0 and not reversals.names_an_order and candidates.amount_paid is not null
)

select {{ starloom.problem('bank', 'transactions', payment, 'payment_fits_several_orders', {
    'orders': orders, 'text': 'min(remittance_text)',
}) }}
from {{ ref('int_payments__candidates') }}
where not is_settled and not is_doubtful
group by transaction_key, remittance_number, amount, currency, booking_date

union all
select {{ starloom.problem('bank', 'transactions', payment, 'doubtful_payment', {
    'order': 'order_id', 'amount_due': starloom.money_text('amount_due', 'currency'), 'text': 'remittance_text',
}) }}
from {{ ref('int_payments__candidates') }}
where not is_settled and is_doubtful

union all
select {{ starloom.problem('bank', 'transactions', payment, 'unclear_reversal', {'orders': orders}) }}
from unmatched_reversals
group by transaction_key, remittance_number, amount, currency, booking_date
