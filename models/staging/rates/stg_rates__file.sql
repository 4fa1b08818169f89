select
    date as rate_date,
    upper(trim(currency)) as currency_code,
    units_per_eur
from {{ source('rates', 'file') }}
