with shops as (
    {{ starloom.shops() }}
),

published as (
    select published.*
    from {{ ref('stg_settings__closed_months') }} as published
    inner join {{ ref('stg_settings__general') }} as settings
        on published.reporting_currency = settings.reporting_currency
    inner join shops on published.shop = shops.shop
),

ever_closed as (
    select distinct
        shop,
        month_start
    from {{ ref('stg_settings__closed_months') }}
),

orders as (
    select
        shop,
        {{ starloom.month_of('order_date') }} as month_start,
        sum(revenue) as revenue,
        sum(unadjusted_revenue) as unadjusted_revenue,
        {{ starloom.sum_of_counts('orders_left_out') }} as orders_left_out,
        {{ starloom.sum_of_counts('orders_at_unclear_status') }} as orders_at_unclear_status
    from {{ ref('int_shop__daily_totals') }}
    where order_date is not null and orders > 0
    group by 1, 2
),

entries as (
    select
        shop,
        {{ starloom.month_of('entry_date') }} as month_start,
        sum(net_sales) as net_sales,
        sum(tax) as tax,
        {{ starloom.sum_of_counts('entries_left_out') }} as entries_left_out
    from {{ ref('int_shop__daily_entries') }}
    where entry_date is not null
    group by 1, 2
),

changes as (
    select
        shop,
        month_start,
        sum(difference) as difference,
        sum(unadjusted_difference) as unadjusted_difference,
        count(case when what_happened not in ('refunded', 'partly refunded', 'cancelled') then 1 end) as edits
    from {{ ref('int_shop__order_changes') }}
    group by 1, 2
),

months as (
    {% for figures in ('orders', 'entries', 'changes', 'published') -%}
        select
            shop,
            month_start
        from {{ figures }}
        {{ 'union distinct' if not loop.last }}
    {% endfor %}
),

-- A month that is due waits while it has orders at an unclear status, unless it was published as closed before.
-- `restated_revenue` is what it would have closed at, under today's rates and status classes.
-- A revenue of 0 that leaves orders out is unknown.
{% set zero_if_any_left_out = 'case when orders.orders_left_out > 0 then 0 end' -%}
restated as (
    select
        months.*,
        closed.closed_at,
        nullif(coalesce(orders.revenue, 0), {{ zero_if_any_left_out }}) as revenue,
        coalesce(orders.orders_left_out, 0) as orders_left_out,
        coalesce(orders.orders_at_unclear_status, 0) as orders_at_unclear_status,
        case when entries.shop is null then 0 else entries.net_sales end as net_sales,
        case when entries.shop is null then 0 else entries.tax end as tax,
        coalesce(entries.entries_left_out, 0) as entries_left_out,
        coalesce(changes.edits, 0) > 0 as has_edits,
        cast(
            nullif(coalesce(orders.revenue, 0) - coalesce(changes.difference, 0), {{ zero_if_any_left_out }})
            as decimal(24, 4)
        ) as restated_revenue,
        cast(coalesce(orders.unadjusted_revenue, 0) - coalesce(changes.unadjusted_difference, 0) as decimal(24, 4))
            as restated_unadjusted_revenue
    from months
    {% for figures in ('orders', 'entries', 'changes') -%}
        left join {{ figures }} on months.shop = {{ figures }}.shop and months.month_start = {{ figures }}.month_start
    {% endfor -%}
    left join ever_closed on months.shop = ever_closed.shop and months.month_start = ever_closed.month_start
    left join {{ ref('int_shop__closed_months') }} as closed
        on
            months.shop = closed.shop
            and months.month_start >= closed.first_day and months.month_start < closed.first_open_month
            and (coalesce(orders.orders_at_unclear_status, 0) = 0 or ever_closed.shop is not null)
)

-- The ledger has no history. If its orders were edited before any figure was published, it cannot tell what it was.
select
    restated.shop,
    restated.month_start,
    restated.closed_at,
    {% for figure, at_first in [('revenue', 'restated_revenue'), ('net_sales', 'net_sales'), ('tax', 'tax')] -%}
        case
            when published.shop is not null then published.{{ figure }}_at_close
            when restated.closed_at is null then null
            {% if figure != 'revenue' -%}
                when restated.has_edits then null
            {% endif -%}
            else cast(restated.{{ at_first }} as decimal(24, 4))
        end as {{ figure }}_at_close,
        restated.{{ figure }},
    {% endfor -%}
    restated.orders_left_out,
    restated.orders_at_unclear_status,
    restated.entries_left_out,
    case when restated.closed_at is not null then restated.restated_revenue end as restated_revenue,
    -- 0.2.0 froze no net sales, and its revenue knew no vouchers, store credit or partial refunds.
    case
        when restated.closed_at is null then null
        when
            published.revenue_at_close is not null and published.net_sales_at_close is null
            and restated.net_sales is not null
            then restated.restated_unadjusted_revenue
        else restated.restated_revenue
    end as restated_by_its_rules
from restated
left join published
    on
        restated.shop = published.shop and restated.month_start = published.month_start
        and restated.closed_at is not null
