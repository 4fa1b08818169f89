select
    shop,
    order_voucher_id,
    order_id,
    {{ starloom.as_amount('amount') }} as amount_stored
from {{ starloom.all_shops('order_voucher') }}
