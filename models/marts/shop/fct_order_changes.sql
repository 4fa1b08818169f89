{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'seen_at', 'month_start'],
    meta={'follows': {'month_start': {
        'int_shop__order_changes': 'month_start',
        'int_shop__daily_totals': starloom.month_of('order_date'),
        'settings.closed_months': 'month_start',
    }}}
) }}

select
    changes.order_id,
    changes.seen_at,
    changes.month_start,
    changes.revenue_before,
    changes.revenue_after,
    changes.difference,
    changes.what_happened,
    changes.shop
from {{ ref('int_shop__order_changes') }} as changes
where
    exists (
        select 1 from {{ ref('int_shop__months') }} as months
        where months.shop = changes.shop and months.month_start = changes.month_start and months.closed_at is not null
    )
    and {{ starloom.changed() }}
union all
select
    null as order_id,
    null as seen_at,
    month_start,
    revenue_at_close as revenue_before,
    restated_revenue as revenue_after,
    coalesce(restated_revenue, 0) - coalesce(revenue_at_close, 0) as difference,
    'restated' as what_happened,
    shop
from {{ ref('int_shop__months') }}
where coalesce(restated_revenue, 0) != coalesce(revenue_at_close, 0) and {{ starloom.changed() }}
