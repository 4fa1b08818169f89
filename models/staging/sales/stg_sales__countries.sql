select
    {{ starloom.dealer_id('idcountry') }} as country_id,
    name as country
from {{ source('sales', 'country') }}
