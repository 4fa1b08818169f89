{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='order_id',
    meta={
        'follows': {
            'order_id': {'opencart.order': 'order_id'},
            'order_date': {'int_shop__daily_rates': 'order_date'},
            'shop_rate_currency_code': {'opencart.currency': 'upper(trim(code))'},
        },
        'indexed': ['customer_key'],
    }
) }}

-- The ids are picked first, so that the other columns are read only for those orders.
with changed_orders as (
    select order_id from {{ ref('stg_opencart__orders') }}
    where {{ starloom.changed() }}
),

orders as (
    select * from {{ ref('stg_opencart__orders') }}
    where order_id in (select changed_orders.order_id from changed_orders)
),

statuses as (
    select * from {{ ref('int_shop__statuses') }}
),

currencies as (
    select * from {{ ref('stg_opencart__currencies') }}
),

fixed_rates as (
    select * from {{ ref('stg_rates__fixed') }}
),

daily_rates as (
    select * from {{ ref('int_shop__daily_rates') }}
),

-- An amount in EUR is the stored amount, times eur_multiplier, divided by eur_divisor.
with_rates as (
    select
        orders.*,
        cast(coalesce(orders.currency_value, currencies.currency_value) as decimal(19, 8)) as charged_per_stored,
        coalesce(fixed_rates.eur_per_unit, 1) as eur_per_unit,
        case
            when orders.currency_code = 'EUR' or fixed_rates.eur_per_unit is not null then 1
            else daily_rates.units_per_eur
        end as eur_divisor,
        daily_rates.rate_date as eur_rate_date,
        case when fixed_rates.eur_per_unit is not null then 'fixed' else daily_rates.origin end as eur_rate_origin
    from orders
    left join currencies on orders.shop_rate_currency_code = currencies.currency_code
    left join fixed_rates on orders.currency_code = fixed_rates.currency_code
    left join daily_rates
        on
            orders.currency_code = daily_rates.currency_code
            and orders.order_date = daily_rates.order_date
            and orders.currency_code != 'EUR'
            and fixed_rates.eur_per_unit is null
),

with_multiplier as (
    select
        *,
        cast(charged_per_stored * eur_per_unit as decimal(30, 16)) as eur_multiplier
    from with_rates
),

converted as (
    select
        with_multiplier.*,
        {{ starloom.in_eur('with_multiplier.total_stored', 'with_multiplier') }} as total_eur
    from with_multiplier
)

select
    converted.order_id,
    converted.store_id,
    converted.customer_key,
    converted.is_guest,
    converted.ordered_at,
    converted.order_date,
    converted.order_status_id,
    converted.order_status_id > 0 as is_confirmed,
    statuses.order_status,
    statuses.status_class,
    converted.payment_method,
    converted.shipping_method,
    converted.country,
    converted.currency_code,
    converted.shop_rate_currency_code,
    converted.total_stored,
    cast(converted.total_stored * converted.charged_per_stored as decimal(34, 12)) as total_charged,
    {{ starloom.divide('converted.eur_divisor', 'converted.eur_per_unit', places=8) }} as eur_rate,
    converted.eur_rate_date,
    converted.eur_rate_origin,
    converted.eur_multiplier,
    converted.eur_divisor,
    converted.total_eur,
    case when statuses.status_class in ('open', 'complete') then converted.total_eur else 0 end as revenue_eur
from converted
left join statuses on converted.order_status_id = statuses.order_status_id
