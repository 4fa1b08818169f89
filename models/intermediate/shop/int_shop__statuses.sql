with status_names as (
    select * from {{ ref('int_shop__status_names') }}
),

settings as (
    select * from {{ ref('int_shop__settings') }}
),

stock as (
    select
        settings.shop,
        stock_statuses.*
    from {{ ref('stock_order_statuses') }} as stock_statuses
    cross join settings
),

overrides as (
    select * from {{ ref('stg_settings__status_classes') }}
),

statuses as (
    {% for listing in ['overrides', 'status_names', 'stock', ref('stg_opencart__orders')] -%}
        select
            shop,
            order_status_id
        from {{ listing }}
        {{ 'union distinct' if not loop.last }}
    {% endfor %}
),

evidence as (
    select
        statuses.shop,
        statuses.order_status_id,
        coalesce(status_names.order_status, stock.order_status) as order_status,
        overrides.status_class as class_by_owner,
        status_names.class_by_name,
        coalesce(status_names.is_partial_refund, false) as is_partial_refund,
        stock.status_class as class_by_id,
        -- 9 is Canceled Reversal, which is revenue. Most translations of that read as plain "cancelled".
        coalesce(
            statuses.order_status_id = 9 and status_names.language_code != 'en'
            and status_names.class_by_name in ('cancelled', 'refunded'),
            false
        ) as may_be_a_reversal,
        {{ starloom.has_id('settings.complete_status_ids', 'statuses.order_status_id') }}
        or coalesce(settings.complete_status_ids is null and stock.status_class = 'complete', false) as is_complete,
        {{ starloom.has_id('settings.live_status_ids', 'statuses.order_status_id') }} as is_live,
        coalesce({{ starloom.as_text('statuses.order_status_id') }} = settings.void_status_id, false) as is_void
    from statuses
    inner join settings on statuses.shop = settings.shop
    left join status_names
        on statuses.shop = status_names.shop and statuses.order_status_id = status_names.order_status_id
    left join stock on statuses.shop = stock.shop and statuses.order_status_id = stock.order_status_id
    left join overrides on statuses.shop = overrides.shop and statuses.order_status_id = overrides.order_status_id
    where statuses.order_status_id > 0
),

-- The shop's list of live statuses comes last, since it has 12 Reversed by default.
classed as (
    select
        shop,
        order_status_id,
        order_status,
        is_partial_refund,
        case
            when class_by_owner is not null then class_by_owner
            when class_by_name != 'open' and not may_be_a_reversal then class_by_name
            when is_complete then 'complete'
            when class_by_name = 'open' then 'open'
            when may_be_a_reversal then null
            when is_void then 'cancelled'
            when class_by_id in ('cancelled', 'refunded') then class_by_id
            when class_by_id is not null or is_live or is_partial_refund then 'open'
        end as settled_class
    from evidence
)

select
    shop,
    order_status_id,
    order_status,
    coalesce(settled_class, 'open') as status_class,
    coalesce(settled_class, 'open') in ('open', 'complete') as is_revenue,
    settled_class is not null as is_status_settled,
    is_partial_refund
from classed
{{ starloom.compute_once() }}
