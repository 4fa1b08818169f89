with ranked as (
    select
        shop,
        {{ adapter.quote('key') }} as setting_name,
        value as setting_value,
        row_number() over (partition by shop, {{ adapter.quote('key') }} order by setting_id desc) as recency
    from {{ starloom.all_shops('setting') }}
    where coalesce(store_id, 0) = 0
)

select
    shop,
    setting_name,
    setting_value
from ranked
where recency = 1
