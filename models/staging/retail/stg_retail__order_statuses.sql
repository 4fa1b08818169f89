select
    orderid as order_id,
    status
from {{ source('retail', 'order_status') }}
