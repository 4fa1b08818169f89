{% set payment = starloom.payment_text('amount', 'currency_code', 'transaction_date') -%}

with money as (
    select
        *,
        sum(case when not is_refund then amount end) over (partition by shop, order_id) as amount_paid
    from {{ ref('int_payments__order_money') }}
),

refunds as (
    select
        shop,
        order_id,
        transaction_date as refund_date
    from money
    where is_refund
    union all
    select
        shop,
        order_id,
        refund_date
    from {{ ref('int_shop__stated_refunds') }}
),

-- A checkout stays unconfirmed, though paid, where the provider's call to the shop has failed.
not_owed as (
    select
        money.*,
        invoices.currency_code,
        case when orders.status_class in ('cancelled', 'refunded') then orders.status_class else 'not confirmed' end
            as status
    from money
    inner join {{ ref('int_shop__invoices') }} as invoices
        on money.shop = invoices.shop and money.order_id = invoices.order_id
    left join {{ ref('fct_orders') }} as orders on money.shop = orders.shop and money.order_id = orders.order_id
    left join refunds
        on
            money.shop = refunds.shop and money.order_id = refunds.order_id
            and money.transaction_date <= refunds.refund_date
    where
        (orders.order_id is null or orders.status_class = 'cancelled' or money.is_too_late)
        and money.amount > 0 and not money.is_refund and money.amount_paid > 0 and refunds.order_id is null
)

select {{ starloom.problem({'sql': 'source'}, 'transactions', payment, 'payment_not_owed', {
    'order': starloom.order_label(), 'status': 'status',
}) }}
from not_owed
