select
    idsale as sale_id,
    {{ starloom.dealer_id('idcar') }} as car_id,
    {{ starloom.dealer_id('idcustomer') }} as customer_id,
    {{ starloom.dealer_id('idbranch') }} as branch_id,
    date as sold_on,
    {{ starloom.as_amount('price') }} as price
from {{ source('sales', 'sale') }}
