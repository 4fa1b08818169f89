select
    shop,
    product_id,
    language_id,
    {{ starloom.unescape_html('name') }} as product_name
from {{ starloom.all_shops('product_description') }}
