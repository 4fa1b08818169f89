{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'seen_at', 'month_start'],
    meta={'follows': {'month_start': {
        'int_shop__order_changes': 'month_start',
        'int_shop__daily_totals': starloom.month_of('order_date'),
        'int_shop__daily_entries': starloom.month_of('entry_date'),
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
    and not ({{ starloom.is_same('changes.revenue_before', 'changes.revenue_after') }})
    and {{ starloom.changed() }}
{% for what_happened, seen_at, before, after in [
    ('restated', 'null', 'revenue_at_close', 'restated_by_its_rules'),
    ('new rules', 'closed_at', 'restated_by_its_rules', 'restated_revenue'),
] -%}
    union all
    select
        null as order_id,
        {{ seen_at }} as seen_at,
        month_start,
        {{ before }} as revenue_before,
        {{ after }} as revenue_after,
        coalesce({{ after }}, 0) - coalesce({{ before }}, 0) as difference,
        '{{ what_happened }}' as what_happened,
        shop
    from {{ ref('int_shop__months') }}
    where coalesce({{ after }}, 0) != coalesce({{ before }}, 0) and {{ starloom.changed() }}
{% endfor %}
