with versions as (
    select
        *,
        row_number() over (partition by idcategory order by _valid_from desc) as recency
    from {{ source('crm', 'category__history') }}
)

select
    {{ starloom.dealer_id('idcategory') }} as category_id,
    name as category
from versions
where recency = 1
