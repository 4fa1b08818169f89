-- name: records
-- Every confirmed order, cancelled and refunded ones too.
select ordered_at as day, store_id, revenue as amount from fct_orders where shop in $sources;

-- name: later_records
-- A refund can be in a month that has no orders.
select entry_date as day, store_id, net_sales as amount from fct_sales_ledger where entry_number > 1 and shop in $sources;

-- name: net_sales
select entry_date as day, store_id, net_sales as amount from fct_sales_ledger where shop in $sources;

-- name: refunds
select entry_date as day, store_id, -net_sales as amount
from fct_sales_ledger
where entry_type = 'refund' and shop in $sources;

-- name: revenue
select ordered_at as day, store_id, revenue as amount from fct_orders where is_revenue and shop in $sources;

-- name: margin
select
    order_date as day,
    store_id,
    margin_after_returns as amount,
    if(margin_after_returns is not null, net_goods, 0) as with_cost,
    if(cost is null, coalesce(net_goods, 0), 0) as without_cost
from fct_order_lines
where is_revenue and shop in $sources;

-- name: refunds_of_no_product
-- The margin knows of a partial refund only by its return.
select orders.ordered_at as day, orders.store_id, -ledger.net_sales as amount
from fct_sales_ledger as ledger
inner join fct_orders as orders using (shop, order_id)
anti join (from fct_returns where is_refunded) as returned using (shop, order_id)
where ledger.refund_basis = 'stated' and orders.is_revenue and shop in $sources;

-- name: countries
select ordered_at as day, store_id, coalesce(country, 'No country') as item, revenue as amount
from fct_orders
where is_revenue and shop in $sources;

-- name: coupons
select
    order_date as day,
    store_id,
    coalesce(coupon_code, 'No code') || if(len($sources) > 1, ' · ' || shop, '') as item,
    revenue as amount,
    discount,
    cast(is_first_revenue as int) as new_customers
from fct_order_coupons
where shop in $sources;

-- name: products
select order_date as day, store_id, shop || ' ' || product_key as item, net_goods as amount
from fct_order_lines
where is_revenue and shop in $sources;

-- name: product_names
-- Product 0 stands for many, so only its lines have their names.
with products as (
    select shop, cast(product_id as varchar) as product_key, product_name, model, product_id
    from dim_products
    where product_id != 0
    union
    select shop, product_key, product_name, model, product_id from fct_order_lines where product_id = 0
)

select
    shop || ' ' || product_key as item,
    coalesce(product_name, model, 'No name') || if(len($sources) > 1, ' · ' || shop, '') as name,
    model as detail,
    product_id as id
from products
where shop in $sources;

-- name: stores
-- The 20 busiest of one shop.
select store_id as item, coalesce(store, 'Store ' || store_id) as name, null as detail, store_id as id
from (select shop, store_id from fct_orders where shop in $sources group by all order by count(*) desc, 2 limit 20)
left join dim_stores using (shop, store_id);

-- name: shop
select
    (select reporting_currency from fct_orders limit 1) as currency,
    exists (from fct_sales_ledger where net_sales_charged is not null and shop in $sources) as has_totals,
    exists (from fct_order_lines where cost is not null and shop in $sources)
    and exists (from fct_order_lines where is_revenue and shop in $sources) as has_costs;

-- name: vat
select
    month_start as day,
    0 as store_id,
    {'country': country, 'tax_name': tax_name, 'rate': rate} as item,
    tax as amount,
    taxable_base,
    orders_left_out
from vat_return
where shop in $sources;

-- name: tax_quarters
-- A sum over shops is unknown if any shop's is. A total is that of the rounded rows, as on a return.
with taxes as (
    select
        quarter_start,
        country,
        tax_name,
        currency_code,
        if(count(tax_charged) = count(*), sum(tax_charged), null) as charged,
        if(count(tax_eur_at_quarter_end) = count(*), sum(tax_eur_at_quarter_end), null) as in_euros
    from tax_by_quarter
    where quarter_start is not null and shop in $sources
    group by all
)

select
    quarter_start,
    $as_of < quarter_start + interval 3 month as is_unfinished,
    list(taxes order by country, tax_name, currency_code) as taxes,
    if(count(distinct currency_code) = 1, any_value(currency_code), null) as only_currency,
    sum(round(charged, 2)) as charged,
    count(*) - count(charged) as charged_left_out,
    sum(round(in_euros, 2)) as in_euros,
    count(*) - count(in_euros) as left_out
from taxes
group by quarter_start
order by quarter_start desc;

-- name: moved_months
-- This query and those below it are always of one shop.
with kinds as (
    select shop, month_start, what_happened, list(distinct order_id order by order_id) filter (order_id is not null) as ids
    from fct_order_changes
    group by all
),

months as (
    select shop, month_start, list({'what': what_happened, 'ids': ids} order by what_happened) as changes
    from kinds
    group by all
)

select
    month_start,
    revenue_at_close,
    difference,
    orders_left_out,
    entries_left_out,
    changes,
    net_sales - net_sales_at_close as net_sales_change,
    tax - tax_at_close as tax_change
from monthly_close
left join months using (shop, month_start)
where shop in $sources and (changes is not null or net_sales_change != 0 or tax_change != 0)
order by month_start desc;

-- name: unpaid
select
    count(*) as orders,
    sum(total_open) as total,
    count(*) - count(total_open) as left_out,
    list(distinct statements_until order by statements_until) as until,
    count(*) filter (not has_account_in_currency) as without_account
from unpaid_orders
where shop in $sources;

-- name: oldest_unpaid
select * from unpaid_orders where shop in $sources order by days_open desc, order_id limit 8;

-- name: customers
select count(*) filter (revenue_orders > 0) as paying, count(*) filter (revenue_orders > 1) as repeating
from dim_shop_customers
where shop in $sources;

-- name: cohorts
-- The last 12 cohorts, each with its customers in the 6 months after its first. A month that is not over has NULL.
with cohorts as (
    select distinct shop, first_month, cohort_size, datediff('month', first_month, $as_of) as age_now
    from customer_cohorts
    where age_now > 1 and shop in $sources
    order by first_month desc
    limit 12
)

select
    first_month,
    cohorts.cohort_size as size,
    list(if(age_months < age_now, coalesce(customers, 0), null) order by age_months) as counts
from cohorts
cross join generate_series(1, 6) as ages (age_months)
left join customer_cohorts using (shop, first_month, age_months)
group by all
order by first_month;

-- name: bridge
-- From OpenCart's dashboard to revenue. Amounts are shown with four places if two would not add up.
with steps as (
    select
        sum(opencart_total_sales) as dashboard,
        sum(cancelled) as cancelled,
        sum(refunded) as refunded,
        sum(partial_refunds) as partial_refunds,
        sum(prepaid) as prepaid,
        sum(vouchers_sold) as vouchers_sold,
        sum(revenue_stored) as stored
    from sales_reconciliation
    where shop in $sources
),

by_currency as (
    select
        currency_code,
        count(*) as orders,
        count(*) - count(revenue) as left_out,
        sum(revenue_stored) as stored,
        sum(revenue_charged) as charged,
        sum(revenue) as revenue
    from fct_orders
    where is_revenue and shop in $sources
    group by currency_code
),

converted as (
    select
        coalesce(list(by_currency order by currency_code), []) as currencies,
        if(count(*) = 0, 0, sum(revenue)) as revenue,
        sum(left_out) as left_out,
        bool_or(stored != round(stored, 2)) as stored_needs_four,
        if(count(revenue) > 1 and bool_or(revenue != round(revenue, 2)), 4, 2) as revenue_places
    from by_currency
)

select
    *,
    [cancelled, refunded, partial_refunds, prepaid, vouchers_sold] as lines,
    if(stored_needs_four or lines != [round(line, 2) for line in lines], 4, 2) as stored_places,
    (
        select list(distinct currency_code order by currency_code) from fct_orders
        where is_in_catalogue_currency and shop in $sources
    ) as units,
    (select count(*) from problems where starts_with(code, 'impossible_order') and source in $sources) as impossible
from steps
cross join converted;
