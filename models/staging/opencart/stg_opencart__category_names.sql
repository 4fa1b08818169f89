select
    shop,
    category_id,
    language_id,
    {{ starloom.unescape_html('name') }} as category
from {{ starloom.all_shops('category_description') }}
