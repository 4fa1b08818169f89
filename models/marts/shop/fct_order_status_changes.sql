{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'status_change_id'],
    meta={'follows': {'order_id': {
        'int_shop__orders': 'order_id',
        'opencart.order': 'order_id',
        'opencart.order_history': 'order_id',
    }}}
) }}

with orders as (
    select * from {{ ref('int_shop__orders') }}
    where is_confirmed and {{ starloom.changed() }}
),

statuses as (
    select * from {{ ref('int_shop__statuses') }}
),

settings as (
    select * from {{ ref('int_shop__settings') }}
),

entries as (
    select
        history.*,
        lead(history.changed_at) over (
            partition by history.shop, history.order_id order by history.order_history_id
        ) as left_at
    from {{ ref('stg_opencart__order_history') }} as history
    inner join orders on history.shop = orders.shop and history.order_id = orders.order_id
),

-- In 4.1 a checkout that is started again is voided, and can be paid any time later.
marked as (
    select
        entries.*,
        count(
            case
                when {{ starloom.as_text('entries.order_status_id') }} != coalesce(settings.void_status_id, '') then 1
            end
        ) over (partition by entries.shop, entries.order_id order by entries.order_history_id) as real_statuses
    from entries
    inner join settings on entries.shop = settings.shop
    where not {{ starloom.is_passed_by_an_edit('entries', 'settings') }}
),

without_edits as (
    select
        *,
        lag(order_status_id) over (partition by shop, order_id order by order_history_id) as previous_status_id
    from marked
    where real_statuses > 0
)

-- A comment repeats the status that the order has.
select
    without_edits.order_history_id as status_change_id,
    without_edits.order_id,
    without_edits.order_status_id,
    statuses.order_status,
    without_edits.changed_at,
    without_edits.shop
from without_edits
left join statuses on without_edits.shop = statuses.shop and without_edits.order_status_id = statuses.order_status_id
where without_edits.order_status_id != coalesce(without_edits.previous_status_id, 0)
