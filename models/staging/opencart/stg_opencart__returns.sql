select
    shop,
    return_id,
    order_id,
    nullif(product_id, 0) as product_id,
    quantity,
    {{ starloom.is_impossible_quantity('quantity') }} as has_impossible_quantity,
    return_reason_id,
    date_added as returned_at
from {{ starloom.all_shops('return') }}
