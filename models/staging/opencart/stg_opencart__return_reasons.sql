select
    return_reason_id,
    language_id,
    {{ starloom.unescape_html('name') }} as reason
from {{ source('opencart', 'return_reason') }}
