{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id'],
    meta={
        'follows': {
            'order_id': {
                'opencart.order': 'order_id', 'opencart.contact': 'order_id', 'int_shop__order_details': 'order_id'
            },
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
    select
        stored.*,
        details.magnitude_stored,
        details.was_only_voided,
        contacts.name,
        contacts.email,
        coalesce(stored.currency_value, currencies.currency_value) as applied_currency_value
    from {{ ref('stg_opencart__orders') }} as stored
    inner join {{ ref('int_shop__order_details') }} as details
        on stored.shop = details.shop and stored.order_id = details.order_id
    left join {{ ref('stg_opencart__contacts') }} as contacts
        on stored.shop = contacts.shop and stored.order_id = contacts.order_id
    left join {{ ref('stg_opencart__currencies') }} as currencies
        on stored.shop = currencies.shop and stored.shop_rate_currency_code = currencies.currency_code
    where stored.order_id in (select changed_orders.order_id from changed_orders)
),

-- Each order gets the rates of its currency and day, and is checked for values that no shop can mean.
validated as (
    select
        orders.*,
        settings.reporting_currency,
        rates.eur_rate,
        rates.eur_rate_date,
        rates.eur_rate_origin,
        rates.eur_multiplier as eur_per_charged,
        rates.eur_divisor,
        rates.multiplier as reporting_per_charged,
        rates.divisor,
        {{ starloom.invalid_reason('orders', 'rates', 'settings.first_impossible_day') }} as invalid_reason
    from orders
    cross join {{ ref('stg_settings__general') }} as settings
    left join {{ ref('int_shop__conversions') }} as rates
        on
            orders.currency_code = rates.currency_code
            and {{ starloom.is_same('orders.order_date', 'rates.order_date') }}
),

-- OpenCart stores amounts in the catalogue's unit. Times currency_value, they are what the shopper was charged.
charged as (
    select
        *,
        case when invalid_reason is null then cast(applied_currency_value as decimal(19, 8)) end as charged_per_stored
    from validated
),

multipliers as (
    select
        *,
        cast(charged_per_stored * eur_per_charged as decimal(30, 16)) as eur_multiplier,
        cast(charged_per_stored * reporting_per_charged as decimal(30, 16)) as multiplier
    from charged
),

-- An amount is multiplied first and divided last, so that it is rounded once.
priced as (
    select
        *,
        {{ starloom.convert('total_stored', 'eur_multiplier', 'eur_divisor') }} as total_eur,
        {{ starloom.convert('total_stored', 'multiplier', 'divisor') }} as total
    from multipliers
),

statuses as (
    select * from {{ ref('int_shop__statuses') }}
),

-- In OpenCart 4.1, a checkout that the shopper started again is left at the void status.
classed as (
    select
        priced.*,
        statuses.order_status,
        statuses.status_class,
        statuses.is_revenue as is_revenue_status,
        statuses.is_status_settled,
        priced.invalid_reason is null and priced.order_status_id > 0 and not coalesce(
            priced.was_only_voided and {{ starloom.as_text('priced.order_status_id') }} = settings.void_status_id, false
        ) as is_confirmed
    from priced
    inner join {{ ref('int_shop__settings') }} as settings on priced.shop = settings.shop
    left join statuses on priced.shop = statuses.shop and priced.order_status_id = statuses.order_status_id
)

select
    shop,
    order_id,
    store_id,
    customer_key,
    is_guest,
    name,
    email,
    ordered_at,
    order_date,
    order_status_id,
    invalid_reason,
    is_confirmed,
    is_confirmed and is_revenue_status as is_revenue,
    order_status,
    status_class,
    is_status_settled,
    payment_method,
    payment_code,
    shipping_method,
    country,
    shipping_country,
    invoice_number,
    currency_code,
    shop_rate_currency_code,
    total_stored,
    charged_per_stored,
    cast(total_stored * charged_per_stored as decimal(34, 12)) as total_charged,
    eur_rate,
    eur_rate_date,
    eur_rate_origin,
    eur_multiplier,
    eur_divisor,
    total_eur,
    case when is_confirmed and is_revenue_status then total_eur else 0 end as revenue_eur,
    reporting_currency,
    multiplier,
    divisor,
    total,
    case when is_confirmed and is_revenue_status then total else 0 end as revenue
from classed
