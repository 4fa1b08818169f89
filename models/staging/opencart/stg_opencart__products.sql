select
    product_id,
    {{ starloom.unescape_html('model') }} as model
from {{ source('opencart', 'product') }}
