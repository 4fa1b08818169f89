select
    source as shop,
    first_open_month,
    _valid_from as closed_at
from {{ source('settings', 'closing__history') }}
