with accounts_paid_into as (
    select distinct
        transactions.account,
        transactions.currency
    from {{ ref('fct_order_payments') }} as payments
    inner join {{ ref('fct_bank_transactions') }} as transactions
        on payments.transaction_key = transactions.transaction_key
),

statements as (
    select
        statements.*,
        accounts_paid_into.account is not null as is_paid_into,
        count(accounts_paid_into.account) over (partition by statements.currency) > 0 as has_payments_in_currency
    from {{ ref('int_bank__statements') }} as statements
    left join accounts_paid_into
        on statements.account = accounts_paid_into.account and statements.currency = accounts_paid_into.currency
    where statements.is_balanced
),

-- The statements of a savings account tell nothing of orders. So once shoppers have paid, only their accounts count.
covered_by_currency as (
    select
        currency,
        least(min(opened_on), min(starts_on)) as first_day,
        max(ends_on) as last_day
    from statements
    where is_paid_into or not has_payments_in_currency
    group by currency
),

covered as (
    select
        min(first_day) as first_day,
        max(last_day) as last_day
    from covered_by_currency
),

payments as (
    select
        order_id,
        cast(greatest(sum(amount), 0) as decimal(28, 4)) as amount
    from {{ ref('fct_order_payments') }}
    group by order_id
),

-- An order goes by the statements in its currency, or by all where there are none in it.
orders as (
    select
        orders.order_id,
        orders.ordered_at,
        orders.invoice_number,
        orders.order_status,
        orders.currency_code,
        {{ starloom.payable('orders.total_charged', 'orders.currency_code') }} as amount_due,
        coalesce(payments.amount, 0) as amount_paid,
        orders.reporting_currency,
        orders.total,
        coalesce(covered_by_currency.last_day, covered.last_day) as statements_until,
        covered_by_currency.currency is not null as has_account_in_currency
    from {{ ref('fct_orders') }} as orders
    cross join covered
    left join covered_by_currency on orders.currency_code = covered_by_currency.currency
    left join payments on orders.order_id = payments.order_id
    where
        orders.is_revenue
        and orders.payment_code like 'bank_transfer%'
        and cast(orders.ordered_at as date) >= coalesce(covered_by_currency.first_day, covered.first_day)
),

unpaid as (
    select
        *,
        cast(1 - cast(amount_paid as double) / cast(amount_due as double) as decimal(18, 14)) as open_share
    from orders
    where amount_paid < amount_due
)

select
    order_id,
    ordered_at,
    invoice_number,
    order_status,
    currency_code,
    amount_due,
    amount_paid,
    amount_due - amount_paid as amount_open,
    reporting_currency,
    cast(round(total * open_share, 4) as decimal(24, 4)) as total_open,
    greatest({{ starloom.days_between('cast(ordered_at as date)', 'statements_until') }}, 0) as days_open,
    statements_until,
    has_account_in_currency
from unpaid
