{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'return_id'],
    meta={'follows': {'return_id': {'opencart.return': 'return_id', 'opencart.return_history': 'return_id'}}}
) }}

with returned as (
    select * from {{ ref('stg_opencart__returns') }}
    where {{ starloom.changed() }}
),

meanings as (
    select
        *,
        meaning not in ('none', 'open') as is_complete
    from {{ ref('int_shop__return_meanings') }}
),

history as (
    select
        entries.*,
        max(case when not coalesce(meanings.is_complete, false) then entries.return_history_id end)
            over (partition by entries.shop, entries.return_id) as last_incomplete_id
    from {{ ref('stg_opencart__return_history') }} as entries
    left join meanings on entries.shop = meanings.shop and entries.status_entry = meanings.entry
    where {{ starloom.changed() }}
),

-- A comment repeats the status, so a return was completed by the first entry after its last incomplete one.
completions as (
    select
        shop,
        return_id,
        min(changed_at) as completed_at
    from history
    where return_history_id > coalesce(last_incomplete_id, 0)
    group by shop, return_id
),

classed as (
    select
        returned.*,
        statuses.name as status,
        actions.name as action,
        coalesce(statuses.is_complete, false) as is_complete,
        -- With no action, a status such as "Refunded" can tell.
        case when returned.action_entry is null then statuses.meaning else actions.meaning end as outcome,
        case
            when statuses.meaning is null then returned.status_entry
            when statuses.meaning = 'open' and actions.meaning = 'refund' then returned.status_entry
            when statuses.is_complete and actions.meaning is null then returned.action_entry
        end as unclear_entry,
        coalesce(completions.completed_at, returned.modified_at, returned.returned_at) as completed_at
    from returned
    left join meanings as statuses on returned.shop = statuses.shop and returned.status_entry = statuses.entry
    left join meanings as actions on returned.shop = actions.shop and returned.action_entry = actions.entry
    left join completions on returned.shop = completions.shop and returned.return_id = completions.return_id
)

select
    shop,
    return_id,
    order_id,
    product_id,
    model,
    quantity,
    has_impossible_quantity,
    return_reason_id,
    returned_at,
    status,
    action,
    unclear_entry,
    is_complete,
    coalesce(is_complete and outcome = 'refund', false) as is_refunded,
    case when is_complete then cast(completed_at as date) end as completed_on
from classed
