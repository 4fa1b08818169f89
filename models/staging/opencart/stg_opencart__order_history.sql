select
    order_history_id,
    order_id,
    coalesce(order_status_id, 0) as order_status_id,
    date_added as changed_at
from {{ source('opencart', 'order_history') }}
