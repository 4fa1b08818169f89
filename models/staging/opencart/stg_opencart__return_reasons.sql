select
    shop,
    return_reason_id,
    language_id,
    {{ starloom.unescape_html('name') }} as reason
from {{ starloom.all_shops('return_reason') }}
