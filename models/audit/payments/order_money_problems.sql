{% set payment = starloom.payment_text('amount', 'currency_code', 'transaction_date') -%}

with money as (
    select * from {{ ref('int_payments__order_money') }}
),

-- The orders that owe nothing. A refunded one did until that status, and one with a stated refund may still do.
closed as (
    select
        orders.shop,
        orders.order_id,
        max(orders.status_class) as status,
        max(case
            when orders.status_class = 'refunded' then cast(coalesce(changes.changed_at, orders.ordered_at) as date)
        end) as owed_until
    from {{ ref('fct_orders') }} as orders
    left join {{ ref('fct_order_status_changes') }} as changes
        on orders.shop = changes.shop and orders.order_id = changes.order_id
    where orders.status_class in ('cancelled', 'refunded') and not orders.is_revenue
    group by orders.shop, orders.order_id
),

-- A checkout stays unconfirmed, though paid, where the provider's call to the shop has failed.
not_owed as (
    select
        money.*,
        invoices.currency_code,
        coalesce(closed.status, 'not confirmed') as status,
        min(money.transaction_date) over (partition by money.shop, money.order_id) as first_day,
        sum(case when money.amount > 0 then money.amount else 0 end) over (
            partition by money.shop, money.order_id order by money.transaction_date, money.transaction_key
        ) as paid_so_far
    from money
    inner join {{ ref('int_shop__invoices') }} as invoices
        on money.shop = invoices.shop and money.order_id = invoices.order_id
    left join {{ ref('fct_orders') }} as orders on money.shop = orders.shop and money.order_id = orders.order_id
    left join closed on money.shop = closed.shop and money.order_id = closed.order_id
    where
        (orders.order_id is null or closed.order_id is not null)
        and coalesce(money.transaction_date > closed.owed_until, true) and money.amount > 0 and not money.is_refund
),

-- A refund in the owner's list can be the very one that the bank sent, so only the larger of their sums counts.
paid_back as (
    select
        shop,
        order_id,
        transaction_date,
        case when source = 'bank' and is_refund then -amount else 0 end as sent,
        0 as listed,
        case when source = 'bank' and is_refund then 0 else -amount end as other
    from money
    where is_refund or amount < 0
    union all
    select
        shop,
        order_id,
        refund_date as transaction_date,
        0 as sent,
        amount as listed,
        0 as other
    from {{ ref('int_shop__stated_refunds') }}
    where stated_by = 'refunds'
),

kept as (
    select
        not_owed.source,
        not_owed.shop,
        not_owed.order_id,
        not_owed.transaction_date,
        not_owed.amount,
        not_owed.currency_code,
        not_owed.status
    from not_owed
    left join paid_back
        on
            not_owed.shop = paid_back.shop and not_owed.order_id = paid_back.order_id
            and not_owed.first_day <= paid_back.transaction_date
    group by
        not_owed.source, not_owed.shop, not_owed.order_id, not_owed.transaction_key, not_owed.transaction_date,
        not_owed.amount, not_owed.currency_code, not_owed.status, not_owed.paid_so_far
    having
        not_owed.paid_so_far
        > coalesce(sum(paid_back.other) + greatest(sum(paid_back.sent), sum(paid_back.listed)), 0)
)

select {{ starloom.problem({'sql': 'source'}, 'transactions', payment, 'payment_not_owed', {
    'order': starloom.order_label(), 'status': 'status',
}) }}
from kept
