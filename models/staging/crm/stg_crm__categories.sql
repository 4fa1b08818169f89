select
    {{ starloom.dealer_id('idcategory') }} as category_id,
    name as category
from {{ source('crm', 'category') }}
