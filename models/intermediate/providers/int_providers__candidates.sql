with settings as (
    select max(reporting_currency) as reporting_currency from {{ ref('stg_settings__general') }}
),

-- What each order comes to in the transaction's currency, where the provider converted it and does not say from what.
named as (
    select
        named.*,
        transactions.provider,
        transactions.kind,
        -- Where a file does not say which payment a refund is of, `payment_id` is the refund's own id.
        case
            when transactions.provider = 'stripe' and substr(transactions.payment_id, 1, 3) not in ('ch_', 'py_')
                then null
            when transactions.kind = 'payment' or transactions.payment_id != transactions.transaction_id
                then transactions.payment_id
        end as payment_id,
        transactions.customer_amount,
        transactions.customer_currency = named.currency_code as is_same_currency,
        case
            when transactions.customer_currency = named.currency_code then named.amount_due
            when not named.is_paid_here then null
            when transactions.customer_currency = settings.reporting_currency
                then {{ starloom.divide('named.amount_due * rates.multiplier', 'rates.divisor') }}
            when transactions.customer_currency = 'EUR'
                then {{ starloom.divide('named.amount_due * rates.eur_multiplier', 'rates.eur_divisor') }}
        end as expected_amount
    from {{ ref('int_providers__named_orders') }} as named
    inner join {{ ref('int_providers__transactions') }} as transactions on named.row_key = transactions.row_key
    left join {{ ref('int_shop__conversions') }} as rates
        on named.currency_code = rates.currency_code and named.order_date = rates.order_date
    cross join settings
),

-- A payment is the order's very amount, and a refund no more than that. A provider's own rate may be 5% off.
fitting as (
    select
        *,
        count(case when kind = 'payment' then 1 end) over (partition by provider, shop, order_id) as payments,
        count(case when kind = 'payment' then payment_id end) over (partition by provider, shop, order_id)
        > 0 and payment_id is not null
        and count(case when kind = 'payment' then 1 end) over (partition by provider, shop, order_id, payment_id) = 0
            as is_of_another_payment
    from named
    where
        case
            when kind = 'payment' then abs(customer_amount - expected_amount)
            else abs(customer_amount) - expected_amount
        end <= case when is_same_currency then 0 else expected_amount * 0.05 end
),

-- Any amount up to an order's fits a refund, so its number alone is not enough: the order must have been paid here,
-- and by no other payment than the one that the refund refers to.
ranked as (
    select
        *,
        rank() over (partition by row_key order by strength asc, is_same_currency desc, payments = 0 asc) as preference
    from fitting
    where (payments > 0 or is_paid_here or strength <= 2) and (strength = 1 or not is_of_another_payment)
)

select
    shop,
    order_id,
    row_key,
    matched_by,
    order_date,
    currency_code,
    amount_due,
    expected_amount,
    count(*) over (partition by row_key) = 1 as is_only_order
from ranked
where preference = 1
