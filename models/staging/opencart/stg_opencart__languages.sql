select
    shop,
    language_id,
    lower(code) as language_code
from {{ starloom.all_shops('language') }}
