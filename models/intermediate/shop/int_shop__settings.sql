{#- Besides its ids, a PHP-serialised list holds its size, its indexes and the length of each string. -#}
{% set php_counts = 'a:[0-9]+:|i:[0-9]+;(s:[0-9]+|i):' -%}

with settings as (
    select
        coalesce(
            max(case when setting_name = 'config_complete_status' then setting_value end),
            max(case when setting_name = 'config_complete_status_id' then setting_value end)
        ) as complete_setting,
        coalesce(
            max(case when setting_name = 'config_language_admin' then setting_value end),
            max(case when setting_name = 'config_admin_language' then setting_value end)
        ) as admin_language,
        max(case when setting_name = 'config_void_status_id' then setting_value end) as void_status_id
    from {{ ref('stg_opencart__settings') }}
),

languages as (
    select * from {{ ref('stg_opencart__languages') }}
),

ids_only as (
    select
        *,
        {{ starloom.replace_pattern('complete_setting', php_counts, ',') }} as complete_ids
    from settings
)

select
    {{ starloom.replace_pattern('ids_only.complete_ids', '[^0-9]+', ',') }} as complete_status_ids,
    ids_only.void_status_id,
    (
        select min(languages.language_id) from languages
        where languages.language_code = lower(ids_only.admin_language)
    ) as admin_language_id
from ids_only
