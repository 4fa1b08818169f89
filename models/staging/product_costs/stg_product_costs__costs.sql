-- The aggregates give a row also before the first load.
with defaults as (
    select coalesce(max(options.currency), max(options.first_currency), max(settings.reporting_currency)) as currency
    from {{ ref('stg_settings__general') }} as settings
    left join {{ source('settings', 'costs') }} as options on true
),

costs as (
    select
        listed.*,
        {{ starloom.currency_written_as('listed.currency', 'defaults.currency') }} as row_currency
    from {{ source('product_costs', 'costs') }} as listed
    cross join defaults
)

select
    nullif(lower(trim(shop)), '') as shop,
    trim(model) as model,
    valid_from,
    -- Programs that keep costs write 0 for one that is unknown.
    case when cost > 0 then {{ starloom.as_amount('cost') }} end as unit_cost,
    {{ starloom.currency_written_as('cost_currency', 'row_currency') }} as currency_code
from costs
