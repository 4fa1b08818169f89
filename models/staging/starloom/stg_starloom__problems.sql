select
    source,
    table_name,
    record,
    reason,
    detail
from {{ source('starloom', 'problems') }}
