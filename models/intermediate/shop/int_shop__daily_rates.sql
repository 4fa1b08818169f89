{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['currency_code', 'order_date'],
    meta={'follows': {'order_date': {'opencart.order': 'cast(date_added as date)'}}}
) }}

with needed as (
    select distinct
        currency_code,
        order_date
    from {{ ref('stg_opencart__orders') }}
    where {{ starloom.changed() }}
),

quotes as (
    select
        currency_code,
        rate_date,
        units_per_eur,
        'file' as origin,
        1 as precedence,
        1 as seniority
    from {{ ref('stg_rates__file') }}
    where units_per_eur > 0
    union all
    -- A rate that was fetched stays in force when a later package brings the same day.
    select
        currency_code,
        rate_date,
        units_per_eur,
        origin,
        case when origin = 'ecb' then 2 else 3 end as precedence,
        1 as seniority
    from {{ ref('stg_rates__fetched') }}
    union all
    select
        currency_code,
        rate_date,
        units_per_eur,
        'ecb' as origin,
        2 as precedence,
        2 as seniority
    from {{ ref('stg_rates__ecb') }}
),

-- A rate serves on its own day and on the seven after. Listing those days keeps the join an equality.
ages as (
    {{ starloom.numbers(1) }}
),

usable_days as (
    select
        needed.currency_code,
        needed.order_date,
        {{ starloom.add_days('needed.order_date', '-ages.n') }} as rate_date
    from needed
    cross join ages
),

ranked as (
    select
        usable_days.currency_code,
        usable_days.order_date,
        quotes.rate_date,
        quotes.units_per_eur,
        quotes.origin,
        row_number() over (
            partition by usable_days.currency_code, usable_days.order_date
            order by quotes.precedence asc, quotes.rate_date desc, quotes.seniority asc, quotes.units_per_eur asc
        ) as preference
    from usable_days
    inner join quotes
        on usable_days.currency_code = quotes.currency_code and usable_days.rate_date = quotes.rate_date
)

select
    currency_code,
    order_date,
    rate_date,
    cast(units_per_eur as decimal(26, 12)) as units_per_eur,
    origin
from ranked
where preference = 1
