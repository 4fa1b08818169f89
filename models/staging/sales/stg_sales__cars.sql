select
    {{ starloom.dealer_id('idcar') }} as car_id,
    {{ starloom.dealer_id('idmodel') }} as model_id,
    color,
    {{ starloom.as_amount('cost') }} as cost
from {{ source('sales', 'car') }}
