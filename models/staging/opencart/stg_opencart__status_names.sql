select
    order_status_id,
    language_id,
    {{ starloom.unescape_html('name') }} as order_status
from {{ source('opencart', 'order_status') }}
