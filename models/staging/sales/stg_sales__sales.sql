select
    idsale as sale_id,
    idcar as car_id,
    idcustomer as customer_id,
    idbranch as branch_id,
    date as sold_on,
    price
from {{ source('sales', 'sale') }}
