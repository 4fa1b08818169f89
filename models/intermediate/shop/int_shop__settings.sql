with shops as (
    {{ starloom.shops() }}
),

settings as (
    select
        shop,
        coalesce(
            max(case when setting_name = 'config_complete_status' then setting_value end),
            max(case when setting_name = 'config_complete_status_id' then setting_value end)
        ) as complete_setting,
        concat_ws(
            ',',
            max(case when setting_name = 'config_processing_status' then setting_value end),
            max(case when setting_name = 'config_order_status_id' then setting_value end)
        ) as live_setting,
        coalesce(
            max(case when setting_name = 'config_language_admin' then setting_value end),
            max(case when setting_name = 'config_admin_language' then setting_value end)
        ) as admin_language,
        max(case when setting_name = 'config_void_status_id' then setting_value end) as void_status_id
    from {{ ref('stg_opencart__settings') }}
    group by shop
),

languages as (
    select
        shop,
        language_code,
        min(language_id) as language_id
    from {{ ref('stg_opencart__languages') }}
    group by shop, language_code
)

select
    shops.shop,
    case
        when settings.complete_setting is not null then {{ starloom.id_list('settings.complete_setting') }}
    end as complete_status_ids,
    {{ starloom.id_list('settings.live_setting') }} as live_status_ids,
    settings.void_status_id,
    languages.language_id as admin_language_id
from shops
left join settings on shops.shop = settings.shop
left join languages on shops.shop = languages.shop and lower(settings.admin_language) = languages.language_code
