select
    transaction_key,
    statement_key,
    value_date,
    amount,
    description
from {{ source('bank', 'transactions') }}
