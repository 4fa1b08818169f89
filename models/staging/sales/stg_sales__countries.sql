select
    idcountry as country_id,
    name as country
from {{ source('sales', 'country') }}
