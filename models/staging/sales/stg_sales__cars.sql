select
    idcar as car_id,
    idmodel as model_id,
    color,
    cost
from {{ source('sales', 'car') }}
