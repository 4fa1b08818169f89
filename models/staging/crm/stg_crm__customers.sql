select
    {{ starloom.dealer_id('idcustomer') }} as customer_id,
    nullif(trim(firstname), '') as first_name,
    nullif(trim(lastname), '') as last_name,
    {{ starloom.dealer_id('idcategory') }} as category_id
from {{ source('crm', 'customer') }}
