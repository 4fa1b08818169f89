with checked as (
    select
        *,
        {{ starloom.is_impossible_quantity('quantity') }}
        or {{ starloom.is_impossible_amount('total') }}
        or {{ starloom.is_impossible_amount('tax') }} as is_impossible
    from {{ starloom.all_shops('order_product') }}
)

select
    shop,
    order_product_id as order_line_id,
    order_id,
    coalesce(product_id, 0) as product_id,
    {{ starloom.unescape_html('name') }} as product_name,
    {{ starloom.unescape_html('model') }} as model,
    quantity,
    {{ starloom.as_amount('total') }} as net_stored,
    case when not is_impossible then cast(coalesce(tax, 0) as decimal(19, 4)) * quantity end as tax_stored,
    is_impossible
from checked
