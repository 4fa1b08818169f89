select
    currency as currency_code,
    eur_per_unit
from {{ source('rates', 'fixed') }}
