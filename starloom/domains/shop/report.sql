-- name: records
-- Every confirmed order, cancelled and refunded ones too.
select ordered_at as day, store_id, revenue as amount from fct_orders;

-- name: revenue
select ordered_at as day, store_id, revenue as amount from fct_orders where is_revenue;

-- name: margin
select
    order_date as day,
    store_id,
    margin as amount,
    if(margin is not null, net + discount, 0) as with_cost,
    if(cost is null, coalesce(net + discount, 0), 0) as without_cost
from fct_order_lines
where is_revenue;

-- name: countries
select ordered_at as day, store_id, coalesce(country, 'No country') as item, revenue as amount
from fct_orders
where is_revenue;

-- name: coupons
select
    order_date as day,
    store_id,
    coalesce(coupon_code, 'No code') as item,
    revenue as amount,
    discount,
    1 as orders,
    cast(is_first_revenue as int) as new_customers
from fct_order_coupons;

-- name: products
select order_date as day, store_id, product_key as item, net + discount as amount from fct_order_lines where is_revenue;

-- name: product_names
-- Product 0 stands for many, so only its lines have their names.
select
    cast(product_id as varchar) as item,
    coalesce(product_name, model, 'No name') as name,
    model as detail,
    product_id as id
from dim_products
where product_id != 0
union
select product_key, coalesce(product_name, model, 'No name'), model, product_id
from fct_order_lines
where product_id = 0;

-- name: stores
-- The 20 busiest.
select store_id as item, coalesce(store, 'Store ' || store_id) as name, null as detail, store_id as id
from (select store_id from fct_orders group by all order by count(*) desc, store_id limit 20)
left join dim_stores using (store_id);

-- name: shop
select
    (select reporting_currency from fct_orders limit 1) as currency,
    exists (from fct_order_lines where cost is not null)
    and exists (from fct_order_lines where is_revenue) as has_costs;

-- name: tax_quarters
select quarter_start, list(taxes order by country, tax_name, currency_code) as taxes
from tax_by_quarter as taxes
where quarter_start is not null
group by quarter_start
order by quarter_start desc;

-- name: moved_months
with kinds as (
    select month_start, what_happened, count(distinct order_id) as orders from fct_order_changes group by all
),

months as (
    select month_start, list({'what': what_happened, 'orders': orders} order by what_happened) as changes
    from kinds
    group by month_start
)

select month_start, revenue_at_close, difference, changes
from monthly_close
inner join months using (month_start)
order by month_start desc;

-- name: unpaid
select
    count(*) as orders,
    sum(total_open) as total,
    count(*) - count(total_open) as left_out,
    max(statements_until) as until,
    count(*) filter (not has_account_in_currency) as without_account
from unpaid_orders;

-- name: oldest_unpaid
select * from unpaid_orders order by days_open desc, order_id limit 8;

-- name: customers
select count(*) filter (revenue_orders > 0) as paying, count(*) filter (revenue_orders > 1) as repeating
from dim_shop_customers;

-- name: cohorts
-- The last 12 cohorts, each with its customers in the 6 months after its first. A month that is not over has NULL.
with cohorts as (
    select distinct first_month, cohort_size, datediff('month', first_month, getvariable('as_of')) as age_now
    from customer_cohorts
    where age_now > 1
    order by first_month desc
    limit 12
)

select
    first_month,
    cohorts.cohort_size as size,
    list(if(age_months < age_now, coalesce(customers, 0), null) order by age_months) as counts
from cohorts
cross join generate_series(1, 6) as ages (age_months)
left join customer_cohorts using (first_month, age_months)
group by all
order by first_month;

-- name: bridge
-- From OpenCart's dashboard to revenue. Amounts are shown with four places if two would not add up.
with steps as (
    select
        sum(opencart_total_sales) as dashboard,
        sum(cancelled) as cancelled,
        sum(refunded) as refunded,
        sum(revenue_stored) as stored
    from sales_reconciliation
),

by_currency as (
    select
        currency_code,
        count(*) as orders,
        count(*) - count(revenue) as left_out,
        sum(total_stored) as stored,
        sum(total_charged) as charged,
        sum(revenue) as revenue
    from fct_orders
    where is_revenue
    group by currency_code
),

converted as (
    select
        coalesce(list(by_currency order by currency_code), []) as currencies,
        if(count(*) = 0, 0, sum(revenue)) as revenue,
        bool_or(stored != round(stored, 2)) as stored_needs_four,
        if(count(revenue) > 1 and bool_or(revenue != round(revenue, 2)), 4, 2) as revenue_places
    from by_currency
)

select
    *,
    if(stored_needs_four or cancelled != round(cancelled, 2) or refunded != round(refunded, 2), 4, 2) as stored_places,
    (select list(distinct currency_code order by currency_code) from fct_orders where is_in_catalogue_currency)
        as units,
    (select count(*) from problems where starts_with(code, 'impossible_order')) as impossible
from steps
cross join converted;
