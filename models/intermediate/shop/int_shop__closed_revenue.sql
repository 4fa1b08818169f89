{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'valid_from'],
    meta={'follows': {
        'order_id': {
            'opencart.order': 'order_id',
            'opencart.order__history': 'order_id',
            'int_shop__orders': 'order_id',
            'int_shop__partial_refunds': 'order_id',
            'int_shop__status_events': 'order_id',
        },
        'order_date': {'int_shop__daily_rates': 'order_date'},
        'shop_rate_currency_code': {'opencart.currency': 'upper(trim(code))'},
    }}
) }}

with changed_versions as (
    select * from {{ ref('stg_opencart__order_versions') }}
    where {{ starloom.changed() }}
),

-- A version is cut at the start of each day on which a part of the order was refunded.
cut as (
    select
        versions.*,
        case when refunds.from_time > versions.valid_from then refunds.from_time else versions.valid_from end
            as from_time,
        case
            when versions.valid_to is null or refunds.to_time < versions.valid_to then refunds.to_time
            else versions.valid_to
        end as to_time,
        coalesce(refunds.is_whole, false) as is_wholly_refunded,
        coalesce(refunds.refunded_sales, 0) as refunded_charged
    from changed_versions as versions
    left join {{ ref('int_shop__refund_periods') }} as refunds
        on versions.shop = refunds.shop and versions.order_id = refunds.order_id
    where
        coalesce(versions.valid_to > refunds.from_time, true) and coalesce(versions.valid_from < refunds.to_time, true)
),

after_the_close as (
    select
        cut.*,
        closed.closed_at,
        case when not cut.has_impossible_total then abs(coalesce(cut.total_stored, 0)) end as magnitude_stored,
        coalesce(cut.currency_value, currencies.currency_value) as applied_currency_value
    from cut
    inner join {{ ref('int_shop__closed_months') }} as closed
        on cut.shop = closed.shop and cut.order_date >= closed.first_day and cut.order_date < closed.first_open_month
    left join {{ ref('stg_opencart__currencies') }} as currencies
        on cut.shop = currencies.shop and cut.shop_rate_currency_code = currencies.currency_code
    where coalesce(cut.to_time, cut.from_time) > closed.closed_at
    {{ starloom.compute_once() }}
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

-- The history has no vouchers and no store credit, so every version takes the order's present ones.
priced as (
    select
        validated.*,
        orders.revenue as present_revenue,
        orders.unadjusted_revenue as present_unadjusted_revenue,
        cast(validated.total_stored as decimal(19, 4)) + coalesce(orders.prepaid_stored - orders.vouchers_stored, 0)
            as sold_stored,
        validated.invalid_reason is null and coalesce(statuses.is_revenue, false) as is_revenue_status,
        validated.invalid_reason is null and not validated.is_wholly_refunded
        and coalesce({{ starloom.is_a_sale('statuses', 'sales') }}, false) as is_revenue,
        case
            when validated.invalid_reason is null then cast(
                cast(validated.applied_currency_value as decimal(19, 8)) * validated.reporting_per_charged
                as decimal(30, 16)
            )
        end as multiplier
    from validated
    left join {{ ref('int_shop__statuses') }} as statuses
        on validated.shop = statuses.shop and validated.order_status_id = statuses.order_status_id
    left join {{ ref('int_shop__orders') }} as orders
        on validated.shop = orders.shop and validated.order_id = orders.order_id
    left join {{ ref('int_shop__status_events') }} as sales
        on validated.shop = sales.shop and validated.order_id = sales.order_id and sales.event_number = 1
)

-- The present version takes the revenue of int_shop__orders, which also knows the order's lines.
select
    shop,
    order_id,
    from_time as valid_from,
    to_time as valid_to,
    order_date,
    shop_rate_currency_code,
    closed_at,
    case
        when to_time is null then present_revenue
        when is_revenue then {{ starloom.revenue('multiplier', 'reporting_per_charged', 'divisor') }}
        else 0
    end as revenue,
    case
        when valid_to is null then present_unadjusted_revenue
        when is_revenue_status then {{ starloom.convert('total_stored', 'multiplier', 'divisor') }}
        else 0
    end as unadjusted_revenue
from priced
