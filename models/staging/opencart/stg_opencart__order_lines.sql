select
    order_product_id as order_line_id,
    order_id,
    coalesce(product_id, 0) as product_id,
    {{ starloom.unescape_html('name') }} as product_name,
    {{ starloom.unescape_html('model') }} as model,
    quantity,
    total as net_stored,
    cast(coalesce(tax, 0) as decimal(19, 4)) * quantity as tax_stored
from {{ source('opencart', 'order_product') }}
