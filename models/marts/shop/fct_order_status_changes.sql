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

-- An edit takes the order through status 0, or in 4.1 through the void status, and straight back.
without_edits as (
    select
        entries.*,
        lag(entries.order_status_id) over (
            partition by entries.shop, entries.order_id order by entries.order_history_id
        ) as previous_status_id
    from entries
    inner join settings on entries.shop = settings.shop
    where
        entries.order_status_id > 0
        and (
            entries.left_at is null or entries.changed_at is null
            or entries.left_at > {{ starloom.clamp_date('entries.changed_at', 'timestamp') }} + interval '1' minute
            or {{ starloom.as_text('entries.order_status_id') }} != coalesce(settings.void_status_id, '')
        )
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
