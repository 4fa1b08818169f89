with ranked as (
    select
        {{ adapter.quote('key') }} as setting_name,
        value as setting_value,
        row_number() over (partition by {{ adapter.quote('key') }} order by setting_id desc) as recency
    from {{ source('opencart', 'setting') }}
    where coalesce(store_id, 0) = 0
)

select
    setting_name,
    setting_value
from ranked
where recency = 1
