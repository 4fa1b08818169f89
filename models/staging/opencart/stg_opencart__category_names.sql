select
    category_id,
    language_id,
    {{ starloom.unescape_html('name') }} as category
from {{ source('opencart', 'category_description') }}
