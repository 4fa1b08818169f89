{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'valid_from'],
    meta={'follows': {
        'order_id': {
            'opencart.order': 'order_id', 'opencart.order__history': 'order_id', 'int_shop__orders': 'order_id'
        },
        'order_date': {'int_shop__daily_rates': 'order_date'},
        'shop_rate_currency_code': {'opencart.currency': 'upper(trim(code))'},
    }}
) }}

with changed_versions as (
    select * from {{ ref('stg_opencart__order_versions') }}
    where {{ starloom.changed() }}
),

after_the_close as (
    select
        versions.*,
        closed.closed_at,
        case
            when not versions.has_impossible_total then abs(coalesce(versions.total_stored, 0))
        end as magnitude_stored,
        coalesce(versions.currency_value, currencies.currency_value) as applied_currency_value
    from changed_versions as versions
    inner join {{ ref('int_shop__closed_months') }} as closed
        on
            versions.shop = closed.shop
            and versions.order_date >= closed.first_day and versions.order_date < closed.first_open_month
    left join {{ ref('stg_opencart__currencies') }} as currencies
        on versions.shop = currencies.shop and versions.shop_rate_currency_code = currencies.currency_code
    where coalesce(versions.valid_to, versions.valid_from) > closed.closed_at
),

-- A version is validated and converted as int_shop__orders does it with an order.
validated as (
    select
        versions.*,
        rates.multiplier as reporting_per_charged,
        rates.divisor,
        {{ starloom.invalid_reason('versions', 'rates', 'settings.first_impossible_day') }} as invalid_reason
    from after_the_close as versions
    cross join {{ ref('stg_settings__general') }} as settings
    left join {{ ref('int_shop__conversions') }} as rates
        on
            versions.currency_code = rates.currency_code
            and {{ starloom.is_same('versions.order_date', 'rates.order_date') }}
),

priced as (
    select
        *,
        case
            when invalid_reason is null
                then cast(cast(applied_currency_value as decimal(19, 8)) * reporting_per_charged as decimal(30, 16))
        end as multiplier
    from validated
)

-- The present version takes the revenue of int_shop__orders, which also knows the order's lines.
select
    priced.shop,
    priced.order_id,
    priced.valid_from,
    priced.valid_to,
    priced.order_date,
    priced.shop_rate_currency_code,
    priced.closed_at,
    case
        when priced.valid_to is null then orders.revenue
        when priced.order_status_id <= 0 or priced.invalid_reason is not null then 0
        when not statuses.is_revenue then 0
        else {{ starloom.in_reporting_currency('priced.total_stored', 'priced') }}
    end as revenue
from priced
left join {{ ref('int_shop__statuses') }} as statuses
    on priced.shop = statuses.shop and priced.order_status_id = statuses.order_status_id
left join {{ ref('int_shop__orders') }} as orders on priced.shop = orders.shop and priced.order_id = orders.order_id
