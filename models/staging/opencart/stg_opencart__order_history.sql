select
    shop,
    order_history_id,
    order_id,
    coalesce(order_status_id, 0) as order_status_id,
    date_added as changed_at
from {{ starloom.all_shops('order_history') }}
