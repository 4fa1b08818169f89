select
    {{ starloom.dealer_id('idbranch') }} as branch_id,
    name as branch,
    {{ starloom.dealer_id('idcity') }} as city_id
from {{ source('sales', 'branch') }}
