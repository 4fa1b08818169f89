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

needed as (
    select currency_code, entry_date from foreign_days
    union distinct
    select reporting_currency as currency_code, entry_date from foreign_days
),

-- The precedence is that of int_shop__daily_rates, and a rate serves for seven days after its own, as there.
quotes as (
    select currency_code, rate_date, units_per_eur, 1 as precedence, 0 as is_packaged
    from {{ ref('stg_rates__file') }} where is_usable
    union all
    select currency_code, rate_date, units_per_eur, case when origin = 'ecb' then 2 else 3 end as precedence, 0 as is_packaged
    from {{ ref('stg_rates__fetched') }}
    union all
    select currency_code, rate_date, units_per_eur, 2 as precedence, 1 as is_packaged
    from {{ ref('stg_rates__ecb') }}
    where currency_code in (select needed.currency_code from needed)
),

ranked as (
    select
        needed.*,
        quotes.units_per_eur,
        row_number() over (
            partition by needed.currency_code, needed.entry_date
            order by coalesce(quotes.precedence, 4) asc, ages.n asc, quotes.is_packaged asc, quotes.units_per_eur asc
        ) as preference
    from needed
    cross join ({{ starloom.numbers(1) }}) as ages
    left join quotes
        on
            needed.currency_code = quotes.currency_code
            and quotes.rate_date = {{ starloom.add_days(starloom.clamp_date('needed.entry_date'), '-ages.n') }}
),

rates as (
    select
        ranked.currency_code,
        ranked.entry_date,
        cast(coalesce(fixed.eur_per_unit, 1) as decimal(18, 12)) as eur_per_unit,
        cast(
            case when ranked.currency_code = 'EUR' or fixed.eur_per_unit is not null then 1 else ranked.units_per_eur end
            as decimal(20, 12)
        ) as units_per_eur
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
