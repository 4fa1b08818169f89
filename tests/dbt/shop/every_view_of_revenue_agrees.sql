-- The summaries hold the same revenue as fct_orders, and leave out the same orders.
with totals as (
    select
        count(*) - count(total_eur) as row_count,
        sum(revenue_eur) as amount
    from {{ ref('fct_orders') }}
    union all
    select
        coalesce(sum(orders_without_rate), 0) as row_count,
        sum(revenue_eur) as amount
    from {{ ref('daily_sales') }}
    union all
    select
        coalesce(sum(orders_without_rate), 0) as row_count,
        sum(revenue_eur) as amount
    from {{ ref('dim_shop_customers') }}
    union all
    select
        coalesce(sum(orders_without_rate), 0) as row_count,
        sum(revenue_eur) as amount
    from {{ ref('customer_cohorts') }}
    union all
    select
        coalesce(sum(orders_without_rate), 0) as row_count,
        sum(revenue_eur) as amount
    from {{ ref('sales_reconciliation') }}
)

{{ starloom.totals_differ('totals') }}
