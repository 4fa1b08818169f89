{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'month_start', 'product_key'],
    meta={'follows': {
        'month_start': {'fct_order_lines': 'order_month'},
        'product_id': {'opencart.product_description': 'product_id'},
    }}
) }}

with order_lines as (
    select
        *,
        order_month as month_start
    from {{ ref('fct_order_lines') }}
    where is_revenue
),

product_names as (
    {{ starloom.names_in_admin_language(ref('stg_opencart__product_names'), 'product_id', 'product_name') }}
),

totals as (
    select
        shop,
        month_start,
        product_key,
        product_id,
        max(product_name) as product_name,
        max(model) as model,
        sum(quantity) as quantity,
        sum(net_goods) as net_goods,
        sum(case when margin_after_returns is not null then cost_after_returns end) as cost,
        sum(margin_after_returns) as margin,
        {{ starloom.known_sum('case when cost is null then net_goods else 0 end') }} as revenue_without_cost,
        count(*) - count(cost) as lines_without_cost,
        count(*) - count(net_goods) as lines_left_out,
        {{ starloom.sum_of_counts('quantity_returned') }} as quantity_returned,
        max(order_date) as last_sold_on
    from order_lines
    where {{ starloom.changed() }}
    group by shop, month_start, product_key, product_id
)

select
    totals.month_start,
    totals.product_key,
    totals.product_id,
    coalesce(product_names.product_name, totals.product_name) as product_name,
    totals.model,
    totals.quantity,
    totals.net_goods as revenue,
    totals.cost,
    totals.margin,
    totals.revenue_without_cost,
    totals.lines_without_cost,
    totals.lines_left_out,
    totals.quantity_returned,
    totals.last_sold_on,
    totals.shop,
    totals.net_goods
from totals
left join product_names
    on totals.shop = product_names.shop and nullif(totals.product_id, 0) = product_names.product_id
