select
    language_id,
    lower(code) as language_code
from {{ source('opencart', 'language') }}
