{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='order_id',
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
        details.size_stored,
        details.was_only_voided,
        contacts.name,
        contacts.email,
        coalesce(stored.currency_value, currencies.currency_value) as value_in_force
    from {{ ref('stg_opencart__orders') }} as stored
    inner join {{ ref('int_shop__order_details') }} as details on stored.order_id = details.order_id
    left join {{ ref('stg_opencart__contacts') }} as contacts on stored.order_id = contacts.order_id
    left join {{ ref('stg_opencart__currencies') }} as currencies
        on stored.shop_rate_currency_code = currencies.currency_code
    where stored.order_id in (select changed_orders.order_id from changed_orders)
),

priced as (
    {{ starloom.priced_orders('orders') }}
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
        priced.impossible_part is null and priced.order_status_id > 0 and not coalesce(
            priced.was_only_voided and {{ starloom.as_text('priced.order_status_id') }} = settings.void_status_id, false
        ) as is_confirmed
    from priced
    cross join {{ ref('int_shop__settings') }} as settings
    left join statuses on priced.order_status_id = statuses.order_status_id
)

select
    order_id,
    store_id,
    customer_key,
    is_guest,
    name,
    email,
    ordered_at,
    order_date,
    order_status_id,
    impossible_part,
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
