select
    idcity as city_id,
    name as city,
    idcountry as country_id
from {{ source('sales', 'city') }}
