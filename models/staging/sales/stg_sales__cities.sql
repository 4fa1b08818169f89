select
    {{ starloom.dealer_id('idcity') }} as city_id,
    name as city,
    {{ starloom.dealer_id('idcountry') }} as country_id
from {{ source('sales', 'city') }}
