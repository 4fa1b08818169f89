-- Every line of a confirmed order is in fct_order_lines.
with totals as (
    select
        count(*) as row_count,
        sum(order_product_rows.quantity) as amount
    from {{ starloom.all_shops('order_product') }}
    inner join {{ ref('fct_orders') }} as orders
        on order_product_rows.shop = orders.shop and order_product_rows.order_id = orders.order_id
    union all
    select
        count(*) as row_count,
        sum(quantity) as amount
    from {{ ref('fct_order_lines') }}
)

{{ starloom.totals_differ('totals') }}
