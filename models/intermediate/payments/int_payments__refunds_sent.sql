{% set providers = starloom.optional_ref('int_providers__order_payments') -%}

with payments as (
    select
        shop,
        order_id,
        booking_date,
        amount
    from {{ ref('fct_order_payments') }}
    {%- if providers %}
        union all
        select
            shop,
            order_id,
            transaction_date as booking_date,
            amount
        from {{ providers }}
    {%- endif %}
),

paid as (
    select
        shop,
        order_id,
        min(booking_date) as first_paid_on,
        sum(amount) as amount
    from payments
    group by shop, order_id
),

debits as (
    select
        named.*,
        paid.amount as amount_paid
    from {{ ref('int_payments__named_orders') }} as named
    inner join paid on named.shop = paid.shop and named.order_id = paid.order_id
    where named.direction = 'debit' and named.booking_date >= paid.first_paid_on
),

-- The company's own bills have numbers too. So a debit is a refund only where the order has paid more than the ledger
-- says that it owes, and the debit is just that much, or is one of its refunds that no provider paid.
fitting as (
    select
        debits.shop,
        debits.order_id,
        debits.transaction_key,
        debits.remittance_number,
        debits.booking_date,
        debits.amount,
        count(*) over (partition by debits.transaction_key, debits.remittance_number) as orders
    from debits
    left join {{ ref('fct_sales_ledger') }} as ledger on debits.shop = ledger.shop and debits.order_id = ledger.order_id
    group by
        debits.shop, debits.order_id, debits.transaction_key, debits.remittance_number, debits.booking_date,
        debits.amount, debits.amount_paid
    having
        debits.amount_paid + debits.amount = coalesce(sum(ledger.amount_due_charged), 0)
        or count(case
            when ledger.amount_due_charged = debits.amount and coalesce(ledger.stated_by, 'refunds') = 'refunds' then 1
        end) > 0
)

select
    shop,
    order_id,
    transaction_key,
    booking_date,
    amount
from fitting
where orders = 1
