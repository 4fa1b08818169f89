-- Each shop has the same revenue in the summaries as in fct_orders, in both currencies, and the same orders left out.
with totals as (
    select
        shop,
        count(*) - count(revenue) as left_out,
        coalesce(sum(revenue), 0) as revenue,
        coalesce(sum(revenue_eur), 0) as revenue_eur
    from {{ ref('fct_orders') }}
    group by shop
    {% for summary in [
        ref('daily_sales'), ref('dim_shop_customers'), ref('customer_cohorts'), ref('sales_reconciliation')
    ] -%}
        union all
        select
            shop,
            coalesce(sum(orders_left_out), 0) as left_out,
            coalesce(sum(revenue), 0) as revenue,
            coalesce(sum(revenue_eur), 0) as revenue_eur
        from {{ summary }}
        group by shop
    {% endfor %}
)

-- A summary has no rows for a shop that has nothing to count.
select shop from totals
where left_out != 0 or revenue != 0 or revenue_eur != 0
group by shop, left_out, revenue, revenue_eur
having count(*) != 5
