with status_names as (
    {{ starloom.names_in_admin_language(ref('stg_opencart__status_names'), 'order_status_id', 'order_status') }}
),

stock as (
    select * from {{ ref('stock_order_statuses') }}
),

statuses as (
    select order_status_id from status_names
    union distinct
    select order_status_id from stock
    union distinct
    select order_status_id from {{ ref('stg_opencart__orders') }}
),

overrides as (
    select * from {{ ref('stg_settings__status_classes') }}
),

settings as (
    select * from {{ ref('int_shop__settings') }}
)

select
    statuses.order_status_id,
    coalesce(status_names.order_status, stock.order_status) as order_status,
    case
        when overrides.status_class is not null then overrides.status_class
        when stock.status_class in ('cancelled', 'refunded') then stock.status_class
        when settings.complete_status_ids is null then coalesce(stock.status_class, 'open')
        when
            concat(',', settings.complete_status_ids, ',')
            like concat('%,', {{ starloom.as_text('statuses.order_status_id') }}, ',%')
            then 'complete'
        else 'open'
    end as status_class
from statuses
cross join settings
left join status_names on statuses.order_status_id = status_names.order_status_id
left join stock on statuses.order_status_id = stock.order_status_id
left join overrides on statuses.order_status_id = overrides.order_status_id
where statuses.order_status_id > 0
