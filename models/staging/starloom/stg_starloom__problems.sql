select
    source,
    table_name,
    record,
    reason,
    detail,
    code,
    facts
from {{ source('starloom', 'problems') }}
