with orders as (
    select * from {{ starloom.all_shops('paypal_order') }}
),

transactions as (
    select * from {{ starloom.all_shops('paypal_order_transaction') }}
),

-- PayPal Express lists each transaction, with a refund as a negative amount.
express as (
    select
        orders.shop,
        orders.order_id,
        transactions.transaction_id,
        orders.total,
        -sum(least(transactions.amount, 0)) over (partition by orders.shop, orders.paypal_order_id) as refunded
    from orders
    inner join transactions
        on orders.shop = transactions.shop and orders.paypal_order_id = transactions.paypal_order_id
)

select
    shop,
    order_id,
    nullif(trim(transaction_id), '') as transaction_id,
    coalesce(refunded > 0 and refunded < total, false) as is_partly_refunded
from express
union all
select
    shop,
    order_id,
    nullif(trim(transaction_id), '') as transaction_id,
    coalesce(lower(transaction_status) = 'partially_refunded', false) as is_partly_refunded
from {{ starloom.all_shops('paypal_checkout_integration_order') }}
