select
    idcategory as category_id,
    name as category
from {{ source('crm', 'category') }}
