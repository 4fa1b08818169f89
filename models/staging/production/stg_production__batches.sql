select
    _row_key,
    name,
    amount
from {{ source('production', 'sweet_production_table') }}
