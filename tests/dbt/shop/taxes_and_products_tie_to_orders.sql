-- tax_by_quarter holds the tax of the orders that are revenue, and product_sales every unit that they sold.
with totals as (
    select
        (
            select coalesce(sum(order_lines.quantity), 0) from {{ ref('fct_order_lines') }} as order_lines
            where order_lines.is_revenue
        ) as row_count,
        sum(tax) as amount
    from {{ ref('fct_orders') }}
    where is_revenue
    union all
    select
        (select coalesce(sum(products.quantity), 0) from {{ ref('product_sales') }} as products) as row_count,
        sum(tax) as amount
    from {{ ref('tax_by_quarter') }}
)

{{ starloom.totals_differ('totals') }}
