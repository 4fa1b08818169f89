-- fct_order_taxes holds the tax of every order, and product_sales every unit of the orders that are revenue.
with totals as (
    select
        (
            select coalesce(sum(order_lines.quantity), 0) from {{ ref('fct_order_lines') }} as order_lines
            where order_lines.is_revenue
        ) as row_count,
        sum(tax) as amount
    from {{ ref('fct_orders') }}
    union all
    select
        (select coalesce(sum(products.quantity), 0) from {{ ref('product_sales') }} as products) as row_count,
        sum(tax) as amount
    from {{ ref('fct_order_taxes') }}
)

{{ starloom.totals_differ('totals') }}
