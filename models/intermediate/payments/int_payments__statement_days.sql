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
)

-- The statements of a savings account tell nothing of orders. So once shoppers have paid, only their accounts count.
select
    currency as currency_code,
    least(min(opened_on), min(starts_on)) as first_day,
    max(ends_on) as last_day
from statements
where is_paid_into or not has_payments_in_currency
group by currency
