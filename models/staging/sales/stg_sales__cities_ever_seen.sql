with versions as (
    select
        *,
        row_number() over (partition by idcity order by _valid_from desc) as recency
    from {{ source('sales', 'city__history') }}
)

select
    {{ starloom.dealer_id('idcity') }} as city_id,
    name as city,
    {{ starloom.dealer_id('idcountry') }} as country_id
from versions
where recency = 1
