{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['order_id', 'seen_at', 'month_start'],
    meta={'follows': {'month_start': {
        'int_shop__order_changes': 'month_start',
        'int_shop__daily_totals': starloom.month_of('order_date'),
        'settings.closed_months': 'month_start',
    }}}
) }}

select
    order_id,
    seen_at,
    month_start,
    revenue_before,
    revenue_after,
    difference,
    what_happened
from {{ ref('int_shop__order_changes') }}
where
    month_start in (
        select months.month_start from {{ ref('int_shop__months') }} as months
        where months.closed_at is not null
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
    'restated' as what_happened
from {{ ref('int_shop__months') }}
where coalesce(restated_revenue, 0) != coalesce(revenue_at_close, 0) and {{ starloom.changed() }}
