select
    order_voucher_id,
    order_id,
    amount as amount_stored
from {{ source('opencart', 'order_voucher') }}
