select
    sku,
    product
from {{ source('retail', 'sku') }}
