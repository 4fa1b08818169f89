select
    {{ starloom.dealer_id('idcustomer') }} as customer_id,
    {{ starloom.dealer_id('idcategory') }} as category_id,
    _valid_from as valid_from,
    _valid_to as valid_to
from {{ source('crm', 'customer__history') }}
