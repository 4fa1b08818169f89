select
    shop,
    order_id,
    nullif(concat_ws(' ', {{ starloom.unescape_html('firstname') }}, {{ starloom.unescape_html('lastname') }}), '')
        as name,
    {{ starloom.unescape_html('email') }} as email
from {{ starloom.all_shops('contact') }}
