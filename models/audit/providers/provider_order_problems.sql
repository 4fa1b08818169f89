{% set provider = {'sql': 'provider'} -%}

with without_order as (
    select transactions.*
    from {{ ref('int_providers__transactions') }} as transactions
    left join {{ ref('int_providers__order_payments') }} as tied on transactions.row_key = tied.row_key
    where transactions.kind in ('payment', 'refund') and tied.row_key is null
),

with_candidates as (
    select
        without_order.*,
        candidates.shop,
        candidates.order_id,
        candidates.is_only_order
    from without_order
    left join {{ ref('int_providers__candidates') }} as candidates on without_order.row_key = candidates.row_key
    left join {{ ref('int_providers__transactions') }} as payments
        on
            without_order.provider = payments.provider and payments.kind = 'payment'
            and case when without_order.kind = 'refund' then without_order.payment_id end = payments.payment_id
    -- A refund of a payment that is no order's needs no order either.
    where payments.row_key is null
)

select {{ starloom.problem(provider, 'transactions', 'transaction_id', 'transaction_fits_several_orders', {
    'orders': starloom.order_list(),
}) }}
from with_candidates
where not is_only_order
group by provider, transaction_id, row_key

union all
select {{ starloom.problem(provider, 'transactions', 'transaction_id', 'refund_without_order', {
    'refund': starloom.payment_text('-gross', 'currency_code', 'transaction_date'),
}) }}
from with_candidates
where gross < 0 and order_id is null
