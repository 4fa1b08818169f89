select
    shop,
    order_status_id,
    status_class
from {{ source('settings', 'status_classes') }}
