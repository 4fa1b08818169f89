{% set payment = starloom.payment_text('amount', 'currency', 'booking_date') -%}
{% set orders = starloom.order_list() -%}

-- Reversals whose credit is not known, each with the orders that credits of its amount have paid.
with unmatched_reversals as (
    select distinct
        reversals.transaction_key,
        reversals.remittance_number,
        reversals.booking_date,
        reversals.currency,
        reversals.amount,
        candidates.shop,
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
where is_ambiguous
group by transaction_key, remittance_number, amount, currency, booking_date

union all
select {{ starloom.problem('bank', 'transactions', payment, 'unclear_reversal', {'orders': orders}) }}
from unmatched_reversals
group by transaction_key, remittance_number, amount, currency, booking_date
