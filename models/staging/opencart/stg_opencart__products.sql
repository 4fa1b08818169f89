select
    shop,
    product_id,
    {{ starloom.unescape_html('model') }} as model,
    {{ starloom.unescape_html('sku') }} as sku,
    {{ starloom.as_amount('price') }} as price,
    quantity as stock
from {{ starloom.all_shops('product') }}
