select
    date as rate_date,
    currency as currency_code,
    units_per_eur
from {{ source('rates', 'ecb') }}
