select
    shop,
    store_id,
    {{ starloom.unescape_html('name') }} as store
from {{ starloom.all_shops('store') }}
