select
    transaction_key,
    remittance_number,
    amount,
    remittance_text,
    coalesce(charges, 0) as charges
from {{ source('bank', 'remittances') }}
