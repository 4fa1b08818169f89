{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id'],
    meta={
        'follows': {
            'order_id': {
                'opencart.order': 'order_id',
                'opencart.contact': 'order_id',
                'int_shop__order_details': 'order_id',
                'int_shop__invoices': 'order_id',
                'int_shop__order_events': 'order_id',
            },
            'order_date': {'int_shop__daily_rates': 'order_date'},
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
        placed.*,
        details.magnitude_stored,
        details.was_only_voided,
        -coalesce(details.prepaid_stored, 0) as prepaid_stored,
        coalesce(details.vouchers_stored, 0) as vouchers_stored,
        contacts.name,
        contacts.email,
        invoices.applied_currency_value,
        events.order_id is not null as has_events,
        events.is_wholly_refunded,
        coalesce(events.amount_due_after, 0) + coalesce(events.prepaid_after, 0)
        - coalesce(events.vouchers_sold_after, 0) as refunded_charged
    from {{ ref('stg_opencart__orders') }} as placed
    inner join {{ ref('int_shop__order_details') }} as details
        on placed.shop = details.shop and placed.order_id = details.order_id
    inner join {{ ref('int_shop__invoices') }} as invoices
        on placed.shop = invoices.shop and placed.order_id = invoices.order_id
    left join {{ ref('stg_opencart__contacts') }} as contacts
        on placed.shop = contacts.shop and placed.order_id = contacts.order_id
    left join {{ ref('int_shop__order_events') }} as events
        on placed.shop = events.shop and placed.order_id = events.order_id and events.is_last
    where placed.order_id in (select changed_orders.order_id from changed_orders)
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

charged as (
    select
        *,
        cast(total_stored as decimal(19, 4)) + prepaid_stored - vouchers_stored as sold_stored,
        case when invalid_reason is null then cast(applied_currency_value as decimal(19, 8)) end as charged_per_stored
    from validated
    {{ starloom.compute_once() }}
),

-- Most rates are 1 on this side, and are spared a slow product.
multipliers as (
    select
        {% for name, rate in (('eur_multiplier', 'eur_per_charged'), ('multiplier', 'reporting_per_charged')) -%}
            case
                when charged.{{ rate }} = 1 then cast(charged.charged_per_stored as decimal(30, 16))
                else cast(charged.charged_per_stored * charged.{{ rate }} as decimal(30, 16))
            end as {{ name }},
        {% endfor -%}
        charged.*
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

classed as (
    select
        priced.*,
        statuses.order_status,
        statuses.status_class,
        statuses.is_revenue as is_revenue_status,
        statuses.is_status_settled,
        priced.invalid_reason is null and priced.order_status_id > 0
        and not {{ starloom.is_abandoned_at_void('priced', 'priced') }} as is_confirmed
    from priced
    inner join {{ ref('int_shop__settings') }} as settings on priced.shop = settings.shop
    left join {{ ref('int_shop__statuses') }} as statuses
        on priced.shop = statuses.shop and priced.order_status_id = statuses.order_status_id
),

-- An order with no events is a plain sale if its status is revenue, and otherwise was never sold.
counted as (
    select
        *,
        is_confirmed and (has_events or is_revenue_status) as was_sold,
        is_confirmed and coalesce(not is_wholly_refunded, is_revenue_status) as is_revenue,
        refunded_charged = 0 and sold_stored = total_stored as is_plain
    from classed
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
    was_sold,
    is_revenue,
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
    total_stored,
    prepaid_stored,
    vouchers_stored,
    case when is_revenue then refunded_charged else 0 end as refunded_charged,
    charged_per_stored,
    cast(total_stored * charged_per_stored as decimal(34, 12)) as total_charged,
    eur_rate,
    eur_rate_date,
    eur_rate_origin,
    eur_multiplier,
    eur_divisor,
    total_eur,
    case
        when not is_revenue then 0
        when is_plain then total_eur
        else {{ starloom.revenue('eur_multiplier', 'eur_per_charged', 'eur_divisor') }}
    end as revenue_eur,
    reporting_currency,
    multiplier,
    reporting_per_charged,
    divisor,
    total,
    case
        when not is_revenue then 0
        when is_plain then total
        else {{ starloom.revenue('multiplier', 'reporting_per_charged', 'divisor') }}
    end as revenue,
    case when is_confirmed and is_revenue_status then total else 0 end as unadjusted_revenue,
    case
        when not is_revenue then 0
        when refunded_charged = 0 then sold_stored
        else sold_stored - {{ starloom.divide('refunded_charged', 'nullif(charged_per_stored, 0)') }}
    end as revenue_stored,
    cast(
        case when is_revenue then cast(sold_stored as decimal(19, 4)) * charged_per_stored - refunded_charged else 0 end
        as decimal(34, 12)
    ) as revenue_charged
from counted
