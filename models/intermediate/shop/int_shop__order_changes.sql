{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'seen_at', 'month_start'],
    meta={'follows': {'order_id': {
        'int_shop__closed_revenue': 'order_id',
        'int_shop__partial_refunds': 'order_id',
        'opencart.order': 'order_id',
        'opencart.order__history': 'order_id',
    }}}
) }}

with closed_revenue as (
    select
        *,
        {{ starloom.month_of('order_date') }} as month_start
    from {{ ref('int_shop__closed_revenue') }}
    where {{ starloom.changed() }}
),

sides as (
    select true as is_before
    union all
    select false as is_before
),

-- A version takes its revenue from its month when it ends, and adds it when it begins after the close.
events as (
    select
        closed_revenue.shop,
        closed_revenue.order_id,
        closed_revenue.month_start,
        closed_revenue.revenue,
        closed_revenue.unadjusted_revenue,
        sides.is_before,
        case
            when sides.is_before then closed_revenue.valid_to
            when closed_revenue.valid_from > closed_revenue.closed_at then closed_revenue.valid_from
        end as seen_at
    from closed_revenue
    cross join sides
),

changes as (
    select
        shop,
        order_id,
        seen_at,
        month_start,
        count(case when is_before then 1 end) > 0 as is_there_before,
        count(case when not is_before then 1 end) > 0 as is_there_after,
        case
            when count(case when is_before then 1 end) = 0 then 0 else max(case when is_before then revenue end)
        end as revenue_before,
        case
            when count(case when not is_before then 1 end) = 0 then 0 else max(case when not is_before then revenue end)
        end as revenue_after,
        coalesce(sum(case when is_before then -unadjusted_revenue else unadjusted_revenue end), 0)
            as unadjusted_difference
    from events
    where seen_at is not null
    group by shop, order_id, seen_at, month_start
)

select
    changes.shop,
    changes.order_id,
    changes.seen_at,
    changes.month_start,
    changes.revenue_before,
    changes.revenue_after,
    -- A month's revenue leaves out an unknown amount. Between that and nothing, the change is unknown too.
    nullif(coalesce(changes.revenue_after, 0) - coalesce(changes.revenue_before, 0), 0) as difference,
    changes.unadjusted_difference,
    case
        when refunds.is_whole then 'refunded'
        when refunds.order_id is not null and changes.revenue_after > changes.revenue_before then 'amount changed'
        when refunds.order_id is not null then 'partly refunded'
        when later.order_id is null then 'deleted'
        when earlier.order_id is null then 'late order'
        when not changes.is_there_after then 'moved to another month'
        when not changes.is_there_before then 'moved from another month'
        when not statuses.is_revenue then statuses.status_class
        when later.order_status_id <= 0 then 'lost its status'
        when changes.revenue_before = 0 and earlier.order_status_id != later.order_status_id then 'confirmed'
        else 'amount changed'
    end as what_happened
from changes
left join {{ ref('int_shop__refund_periods') }} as refunds
    on changes.shop = refunds.shop and changes.order_id = refunds.order_id and changes.seen_at = refunds.from_time
left join {{ ref('stg_opencart__order_versions') }} as earlier
    on changes.shop = earlier.shop and changes.order_id = earlier.order_id and changes.seen_at = earlier.valid_to
left join {{ ref('stg_opencart__order_versions') }} as later
    on changes.shop = later.shop and changes.order_id = later.order_id and changes.seen_at = later.valid_from
left join {{ ref('int_shop__statuses') }} as statuses
    on later.shop = statuses.shop and later.order_status_id = statuses.order_status_id
where
    not ({{ starloom.is_same('changes.revenue_before', 'changes.revenue_after') }})
    or changes.unadjusted_difference != 0
