select
    category_id,
    nullif(parent_id, 0) as parent_id
from {{ source('opencart', 'category') }}
