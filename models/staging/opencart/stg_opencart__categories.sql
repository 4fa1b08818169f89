select
    shop,
    category_id,
    nullif(parent_id, 0) as parent_id
from {{ starloom.all_shops('category') }}
