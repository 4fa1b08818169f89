{% set provider = {'sql': 'provider'} -%}
{% set gap = "concat('before ', " ~ starloom.as_text('next_file_starts_on') ~ ')' -%}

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
),

files as (
    select
        provider,
        min(transaction_date) as first_day,
        max(transaction_date) as last_day
    from {{ ref('int_providers__rows') }}
    group by provider, file_name
),

without_payment as (
    select
        orders.shop,
        orders.order_id,
        {{ starloom.paid_by('orders.payment_code') }} as provider,
        cast(orders.ordered_at as date) as order_date
    from {{ ref('fct_orders') }} as orders
    left join {{ ref('int_providers__order_payments') }} as tied
        on orders.shop = tied.shop and orders.order_id = tied.order_id
    where orders.is_revenue and orders.total_stored > 0 and tied.order_id is null
),

-- Without a running balance, only such an order shows that a download is missing between two others.
between_files as (
    select
        without_payment.provider,
        without_payment.order_date,
        count(distinct concat(without_payment.shop, ' ', {{ starloom.as_text('without_payment.order_id') }})) as orders,
        min(case when files.first_day > without_payment.order_date then files.first_day end) as next_file_starts_on
    from without_payment
    inner join files on without_payment.provider = files.provider
    group by without_payment.provider, without_payment.order_date
    having
        min(files.first_day) < without_payment.order_date and max(files.last_day) > without_payment.order_date
        and count(case when without_payment.order_date between files.first_day and files.last_day then 1 end) = 0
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

union all
select {{ starloom.problem(provider, 'transactions', 'transaction_id', 'undone_refund_without_order', {
    'credit': starloom.payment_text('gross', 'currency_code', 'transaction_date'),
}) }}
from with_candidates
where kind = 'refund' and gross > 0 and order_id is null

union all
select {{ starloom.problem(provider, '', gap, 'days_not_downloaded', {
    'first_day': 'min(order_date)', 'last_day': 'max(order_date)', 'orders': starloom.sum_of_counts('orders'),
}) }}
from between_files
group by provider, next_file_starts_on
