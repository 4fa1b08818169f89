{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['currency_code', 'entry_date'],
    meta={'follows': {}}
) }}

with foreign_days as (
    select distinct
        movements.currency_code,
        movements.entry_date,
        settings.reporting_currency
    from {{ ref('int_journal__movements') }} as movements
    inner join {{ ref('stg_journal_settings__accounts') }} as settings on movements.source = settings.account
    where movements.currency_code != settings.reporting_currency
),

ages as (
    {{ starloom.numbers(1) }}
),

needed as (
    select
        currency_code,
        entry_date
    from foreign_days
    union distinct
    select
        reporting_currency as currency_code,
        entry_date
    from foreign_days
),

-- A rate serves on its own day and on the seven after, with the precedence that it has in int_shop__daily_rates.
usable_days as (
    select
        needed.*,
        {{ starloom.add_days(starloom.clamp_date('needed.entry_date'), '-ages.n') }} as rate_date
    from needed
    cross join ages
),

ranked as (
    select
        days.currency_code,
        days.entry_date,
        coalesce(own.units_per_eur, fetched.units_per_eur, packaged.units_per_eur, blended.units_per_eur)
            as units_per_eur,
        row_number() over (
            partition by days.currency_code, days.entry_date
            order by
                case
                    when own.units_per_eur is not null then 1
                    when coalesce(fetched.units_per_eur, packaged.units_per_eur) is not null then 2
                    when blended.units_per_eur is not null then 3
                    else 4
                end asc,
                days.rate_date desc,
                own.units_per_eur asc
        ) as preference
    from usable_days as days
    left join {{ ref('stg_rates__file') }} as own
        on days.currency_code = own.currency_code and days.rate_date = own.rate_date and own.is_usable
    left join {{ ref('stg_rates__fetched') }} as fetched
        on days.currency_code = fetched.currency_code and days.rate_date = fetched.rate_date and fetched.origin = 'ecb'
    left join {{ ref('stg_rates__ecb') }} as packaged
        on days.currency_code = packaged.currency_code and days.rate_date = packaged.rate_date
    left join {{ ref('stg_rates__fetched') }} as blended
        on
            days.currency_code = blended.currency_code and days.rate_date = blended.rate_date
            and blended.origin = 'blended'
),

rates as (
    select
        ranked.currency_code,
        ranked.entry_date,
        cast(coalesce(fixed.eur_per_unit, 1) as decimal(18, 12)) as eur_per_unit,
        case
            when ranked.currency_code = 'EUR' or fixed.eur_per_unit is not null then 1
            else cast(ranked.units_per_eur as decimal(20, 12))
        end as units_per_eur
    from ranked
    left join {{ ref('stg_rates__fixed') }} as fixed on ranked.currency_code = fixed.currency_code
    where ranked.preference = 1
)

select
    foreign_days.currency_code,
    foreign_days.entry_date,
    cast(own.eur_per_unit * reporting.units_per_eur as decimal(20, 12)) as multiplier,
    nullif(cast(own.units_per_eur * reporting.eur_per_unit as decimal(26, 12)), 0) as divisor
from foreign_days
inner join rates as own on foreign_days.currency_code = own.currency_code and foreign_days.entry_date = own.entry_date
inner join rates as reporting
    on foreign_days.reporting_currency = reporting.currency_code and foreign_days.entry_date = reporting.entry_date
