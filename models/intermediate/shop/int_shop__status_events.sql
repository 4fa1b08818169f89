{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'event_number'],
    meta={'follows': {'order_id': {
        'opencart.order': 'order_id',
        'opencart.order_history': 'order_id',
        'int_shop__invoices': 'order_id',
        'int_shop__partial_refunds': 'order_id',
        'int_shop__partial_at_paypal': 'order_id',
    }}}
) }}

with statuses as (
    select * from {{ ref('int_shop__statuses') }}
),

-- An order's history, and then its present status, which has no time and always wins.
steps as (
    select
        shop,
        order_id,
        order_history_id,
        order_status_id,
        changed_at
    from {{ ref('stg_opencart__order_history') }}
    where {{ starloom.changed() }}
    union all
    select
        shop,
        order_id,
        null as order_history_id,
        order_status_id,
        null as changed_at
    from {{ ref('int_shop__invoices') }}
    where {{ starloom.changed() }}
),

signs as (
    select
        steps.shop,
        steps.order_id,
        case when statuses.is_partial_refund then 'partial status' else 'lost status' end as sign
    from steps
    inner join statuses on steps.shop = statuses.shop and steps.order_status_id = statuses.order_status_id
    where not statuses.is_revenue or statuses.is_partial_refund
    union all
    select
        shop,
        order_id,
        case when return_id is null then 'stated' else 'return' end as sign
    from {{ ref('int_shop__partial_refunds') }}
    where {{ starloom.changed() }}
    union all
    select
        shop,
        order_id,
        'paypal' as sign
    from {{ ref('int_shop__partial_at_paypal') }}
),

-- Most orders are a sale and nothing more. These are the others.
orders as (
    select
        shop,
        order_id,
        count(case when sign = 'stated' then 1 end) > 0 as has_stated_refunds,
        count(case when sign in ('stated', 'paypal') then 1 end) > 0 as is_refund_status_partial,
        count(case when sign in ('partial status', 'paypal') then 1 end) > 0
        and count(case when sign in ('stated', 'return') then 1 end) = 0 as is_refund_unknown
    from signs
    group by shop, order_id
),

dated as (
    select
        orders.*,
        steps.order_status_id,
        steps.changed_at,
        row_number() over in_turn as step_number,
        lead(steps.changed_at) over in_turn as left_at,
        max(case when steps.changed_at < general_settings.first_impossible_day then cast(steps.changed_at as date) end)
            over in_turn as step_date
    from steps
    inner join orders on steps.shop = orders.shop and steps.order_id = orders.order_id
    cross join {{ ref('stg_settings__general') }} as general_settings
    window in_turn as (
        partition by steps.shop, steps.order_id order by steps.order_history_id is null, steps.order_history_id
    )
),

classed as (
    select
        dated.*,
        statuses.status_class,
        {{ starloom.is_a_sale('statuses', 'dated') }} as is_sale
    from dated
    inner join statuses on dated.shop = statuses.shop and dated.order_status_id = statuses.order_status_id
    inner join {{ ref('int_shop__settings') }} as settings on dated.shop = settings.shop
    where not {{ starloom.is_passed_by_an_edit('dated', 'settings') }}
),

compared as (
    select
        *,
        lag(is_sale) over (partition by shop, order_id order by step_number) as was_sale
    from classed
),

events as (
    select
        *,
        row_number() over (partition by shop, order_id order by step_number) as event_number
    from compared
    where is_sale != coalesce(was_sale, false)
)

select
    shop,
    order_id,
    event_number,
    step_date as event_date,
    case when is_sale then 'sale' when status_class = 'cancelled' then 'cancellation' else 'refund' end as entry_type,
    is_refund_status_partial,
    is_refund_unknown
from events
where event_number = 1 or not has_stated_refunds
