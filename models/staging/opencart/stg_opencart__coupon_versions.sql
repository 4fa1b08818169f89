select
    shop,
    coupon_id,
    _valid_from as valid_from,
    _valid_to as valid_to,
    code_hash as coupon_hash,
    coalesce(type = 'P', false) as is_percentage,
    {{ starloom.as_amount('discount') }} as discount,
    coalesce(shipping != 0, false) as has_free_shipping
from {{ starloom.all_shops('coupon__history') }}
