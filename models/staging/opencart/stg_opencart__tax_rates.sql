select distinct
    shop,
    {{ starloom.unescape_html('name') }} as tax_name,
    coalesce(type = 'F', false) as is_fixed,
    {{ starloom.as_amount('rate') }} as rate
from {{ starloom.all_shops('tax_rate__history') }}
