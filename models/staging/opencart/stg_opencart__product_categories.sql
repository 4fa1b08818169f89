select
    shop,
    product_id,
    category_id
from {{ starloom.all_shops('product_to_category') }}
