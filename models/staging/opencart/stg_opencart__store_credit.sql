select
    shop,
    customer_transaction_id as transaction_id,
    nullif(order_id, 0) as order_id,
    {{ starloom.as_amount('amount') }} as amount_stored,
    date_added as entered_at
from {{ starloom.all_shops('customer_transaction') }}
