select
    {{ starloom.dealer_id('id_model') }} as model_id,
    brand,
    model,
    year as model_year
from {{ source('car_details', 'models') }}
