{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['order_id', 'valid_from'],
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
        case when not versions.has_impossible_total then abs(coalesce(versions.total_stored, 0)) end as size_stored,
        coalesce(versions.currency_value, currencies.currency_value) as value_in_force
    from changed_versions as versions
    inner join {{ ref('int_shop__closed_months') }} as closed
        on versions.order_date >= closed.first_day and versions.order_date < closed.first_open_month
    left join {{ ref('stg_opencart__currencies') }} as currencies
        on versions.shop_rate_currency_code = currencies.currency_code
    where coalesce(versions.valid_to, versions.valid_from) > closed.closed_at
),

priced as (
    {{ starloom.priced_orders('after_the_close') }}
)

-- The present version takes the revenue of int_shop__orders, which also knows the order's lines.
select
    priced.order_id,
    priced.valid_from,
    priced.valid_to,
    priced.order_date,
    priced.shop_rate_currency_code,
    priced.closed_at,
    case
        when priced.valid_to is null then orders.revenue
        when priced.order_status_id <= 0 or priced.impossible_part is not null then 0
        when not statuses.is_revenue then 0
        else priced.total
    end as revenue
from priced
left join {{ ref('int_shop__statuses') }} as statuses on priced.order_status_id = statuses.order_status_id
left join {{ ref('int_shop__orders') }} as orders on priced.order_id = orders.order_id
