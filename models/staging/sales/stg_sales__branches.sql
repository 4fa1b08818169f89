select
    idbranch as branch_id,
    name as branch,
    idcity as city_id
from {{ source('sales', 'branch') }}
