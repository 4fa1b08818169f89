select
    shop,
    order_id,
    date as refund_date,
    amount
from {{ source('settings', 'refunds') }}
