with orders as (
    select * from {{ ref('fct_orders') }}
),

customers as (
    select * from {{ ref('dim_shop_customers') }}
),

aged as (
    select
        orders.customer_key,
        orders.total_eur,
        orders.revenue_eur,
        {{ starloom.month_of('customers.first_order_at') }} as first_month,
        12 * (extract(year from orders.ordered_at) - extract(year from customers.first_order_at))
        + extract(month from orders.ordered_at) - extract(month from customers.first_order_at) as age_months
    from orders
    inner join customers on orders.customer_key = customers.customer_key
)

select
    first_month,
    age_months,
    count(distinct customer_key) as customers,
    coalesce(sum(revenue_eur), 0) as revenue_eur,
    count(*) - count(total_eur) as orders_without_rate
from aged
group by first_month, age_months
