select
    {{ starloom.dealer_id('idbranch') }} as branch_id,
    {{ starloom.dealer_id('idcity') }} as city_id,
    _valid_from as valid_from,
    _valid_to as valid_to
from {{ source('sales', 'branch__history') }}
