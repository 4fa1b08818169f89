{#- The only quarter that a day's rate can close is the one that the week before it began in. -#}
{% set quarter_served = starloom.quarter_of(starloom.add_days(starloom.clamp_date('date'), -7)) -%}

{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'quarter_start', 'country', 'tax_name', 'currency_code'],
    meta={'follows': {'quarter_start': {
        'int_shop__tax_entries': 'quarter_start',
        'rates.ecb': quarter_served,
        'rates.fetched': quarter_served,
    }}}
) }}

with totals as (
    select
        shop,
        quarter_start,
        country,
        tax_name,
        currency_code,
        count(distinct order_id) as orders,
        cast(sum(tax_charged) as decimal(38, 12)) as tax_charged,
        sum(tax) as tax,
        count(distinct case when tax is null then order_id end) as orders_left_out
    from {{ ref('int_shop__tax_entries') }}
    where (order_total_id != 0 or tax_charged != 0) and {{ starloom.changed() }}
    group by shop, quarter_start, country, tax_name, currency_code
),

days as (
    {{ starloom.numbers(1) }}
),

-- The EU's one-stop shop takes the ECB's rate of the quarter's last day, or else of the next day that has one.
usable_days as (
    select distinct
        totals.quarter_start,
        totals.currency_code,
        {{ starloom.add_days(starloom.month_of(starloom.add_days('totals.quarter_start', 92)), 'days.n - 1') }}
            as rate_date
    from totals
    cross join days
),

quotes as (
    select
        usable_days.*,
        coalesce(fetched.units_per_eur, packaged.units_per_eur) as units_per_eur,
        row_number() over (
            partition by usable_days.quarter_start, usable_days.currency_code order by usable_days.rate_date
        ) as preference
    from usable_days
    left join {{ ref('stg_rates__ecb') }} as packaged
        on usable_days.currency_code = packaged.currency_code and usable_days.rate_date = packaged.rate_date
    left join {{ ref('stg_rates__fetched') }} as fetched
        on
            usable_days.currency_code = fetched.currency_code and usable_days.rate_date = fetched.rate_date
            and fetched.origin = 'ecb'
    where coalesce(fetched.units_per_eur, packaged.units_per_eur) >= 0.001
)

select
    totals.quarter_start,
    totals.country,
    totals.tax_name,
    totals.currency_code,
    totals.orders,
    totals.tax_charged,
    {{ starloom.divide(
        'totals.tax_charged', "case when totals.currency_code = 'EUR' then 1 else quotes.units_per_eur end"
    ) }} as tax_eur_at_quarter_end,
    quotes.rate_date as quarter_end_rate_date,
    totals.tax,
    totals.orders_left_out,
    totals.shop
from totals
left join quotes
    on
        totals.quarter_start = quotes.quarter_start and totals.currency_code = quotes.currency_code
        and quotes.preference = 1
