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

not_owed as (
    select
        money.*,
        orders.currency_code,
        orders.status_class
    from money
    inner join {{ ref('fct_orders') }} as orders on money.shop = orders.shop and money.order_id = orders.order_id
    left join refunds
        on
            money.shop = refunds.shop and money.order_id = refunds.order_id
            and money.transaction_date <= refunds.refund_date
    where
        (orders.status_class = 'cancelled' or money.is_too_late)
        and money.amount > 0 and not money.is_refund and money.amount_paid > 0 and refunds.order_id is null
)

select {{ starloom.problem({'sql': 'source'}, 'transactions', payment, 'payment_not_owed', {
    'order': starloom.order_label(), 'status': 'status_class',
}) }}
from not_owed
