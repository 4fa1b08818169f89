select
    product_id,
    category_id
from {{ source('opencart', 'product_to_category') }}
