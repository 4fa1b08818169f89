{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['currency_code', 'order_date'],
    meta={'follows': {'order_date': {
        'opencart.order': 'cast(date_added as date)',
        'opencart.order__history': 'cast(date_added as date)',
        'rates.file': starloom.days_served_by('date'),
        'rates.fetched': starloom.days_served_by('date'),
        'rates.ecb': starloom.days_served_by('date'),
    }}}
) }}

with versions as (
    select
        currency_code,
        order_date
    from {{ ref('stg_opencart__orders') }}
    where {{ starloom.changed() }}
    union distinct
    select
        currency_code,
        order_date
    from {{ ref('stg_opencart__order_versions') }}
    where valid_to is not null and {{ starloom.changed() }}
),

-- NULL stands for the order's own currency. Trino would plan `versions` again for each half of a union.
currencies as (
    select reporting_currency as currency_code from {{ ref('stg_settings__general') }}
    union distinct
    select currency_code from {{ ref('stg_product_costs__costs') }}
    union all
    select null as currency_code
),

needed as (
    select distinct
        coalesce(currencies.currency_code, versions.currency_code) as currency_code,
        versions.order_date
    from versions
    cross join currencies
    where coalesce(versions.order_date = {{ starloom.clamp_date('versions.order_date') }}, true)
),

ages as (
    {{ starloom.numbers(1) }}
),

-- A rate serves on its own day and on the seven after. Listing those days keeps each join an equality.
usable_days as (
    select
        needed.currency_code,
        needed.order_date,
        {{ starloom.add_days('needed.order_date', '-ages.n') }} as rate_date
    from needed
    cross join ages
),

-- A rate that was fetched stays in force when a later package brings the same day.
quotes as (
    select
        usable_days.*,
        coalesce(own.units_per_eur, fetched.units_per_eur, packaged.units_per_eur, blended.units_per_eur)
            as units_per_eur,
        case
            when own.units_per_eur is not null then 1
            when coalesce(fetched.units_per_eur, packaged.units_per_eur) is not null then 2
            when blended.units_per_eur is not null then 3
            else 4
        end as precedence
    from usable_days
    left join {{ ref('stg_rates__file') }} as own
        on usable_days.currency_code = own.currency_code and usable_days.rate_date = own.rate_date and own.is_usable
    left join {{ ref('stg_rates__fetched') }} as fetched
        on
            usable_days.currency_code = fetched.currency_code and usable_days.rate_date = fetched.rate_date
            and fetched.origin = 'ecb'
    left join {{ ref('stg_rates__ecb') }} as packaged
        on usable_days.currency_code = packaged.currency_code and usable_days.rate_date = packaged.rate_date
    left join {{ ref('stg_rates__fetched') }} as blended
        on
            usable_days.currency_code = blended.currency_code and usable_days.rate_date = blended.rate_date
            and blended.origin = 'blended'
),

ranked as (
    select
        *,
        row_number() over (
            partition by currency_code, order_date order by precedence asc, rate_date desc, units_per_eur asc
        ) as preference
    from quotes
)

select
    currency_code,
    order_date,
    case when precedence < 4 then rate_date end as rate_date,
    cast(units_per_eur as decimal(26, 12)) as units_per_eur,
    case precedence when 1 then 'file' when 2 then 'ecb' when 3 then 'blended' end as origin
from ranked
where preference = 1
