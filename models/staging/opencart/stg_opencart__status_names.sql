select
    shop,
    order_status_id,
    language_id,
    {{ starloom.unescape_html('name') }} as order_status
from {{ starloom.all_shops('order_status') }}
