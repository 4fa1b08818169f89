select
    product_id,
    language_id,
    {{ starloom.unescape_html('name') }} as product_name
from {{ source('opencart', 'product_description') }}
