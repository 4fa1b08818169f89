select
    shop,
    coupon_id,
    _valid_from as valid_from,
    _valid_to as valid_to,
    product_id,
    {{ starloom.typed_null('bigint') }} as category_id
from {{ starloom.all_shops('coupon_product__history') }}
union all
select
    shop,
    coupon_id,
    _valid_from as valid_from,
    _valid_to as valid_to,
    {{ starloom.typed_null('bigint') }} as product_id,
    category_id
from {{ starloom.all_shops('coupon_category__history') }}
