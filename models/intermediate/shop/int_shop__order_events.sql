{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'entry_number'],
    meta={'follows': {'order_id': {
        'int_shop__invoices': 'order_id',
        'int_shop__status_events': 'order_id',
        'int_shop__partial_refunds': 'order_id',
    }}}
) }}

{% set parts = ['tax', 'vouchers_sold', 'prepaid', 'amount_due'] -%}

with steps as (
    select
        shop,
        order_id,
        event_date,
        entry_type,
        event_number,
        0 as refund_number
    from {{ ref('int_shop__status_events') }}
    where {{ starloom.changed() }}
    union all
    select
        shop,
        order_id,
        refund_date as event_date,
        'refund' as entry_type,
        0 as event_number,
        refund_number
    from {{ ref('int_shop__partial_refunds') }}
    where {{ starloom.changed() }}
),

dated as (
    select
        steps.*,
        {% for part in parts -%}
            invoices.{{ part }},
        {% endfor -%}
        case
            when steps.event_number = 1 then invoices.order_date
            else {{ starloom.not_before('steps.event_date', 'invoices.order_date') }}
        end as entry_date
    from steps
    inner join {{ ref('int_shop__invoices') }} as invoices
        on steps.shop = invoices.shop and steps.order_id = invoices.order_id
),

-- The sale comes first. Within a day, partial refunds come before changes of status.
sequenced as (
    select
        *,
        row_number() over in_turn as step_number,
        max(event_number) over in_turn as events_so_far,
        max(refund_number) over in_turn as refunds_so_far
    from dated
    window in_turn as (
        partition by shop, order_id
        order by event_number != 1, coalesce(entry_date, date '1000-01-01'), event_number, refund_number
    )
),

-- What has been taken back after each step: all of it after an even number of status events, or else the refunds.
balances as (
    select
        sequenced.shop,
        sequenced.order_id,
        sequenced.step_number,
        sequenced.entry_date,
        sequenced.entry_type,
        sequenced.refunds_so_far,
        {% for part in parts -%}
            case
                when mod(sequenced.events_so_far, 2) = 0 then sequenced.{{ part }}
                when refunds.order_id is null then 0
                else cast(refunds.{{ part }} as decimal(19, 4))
            end as {{ part }}_after,
        {% endfor -%}
        mod(sequenced.events_so_far, 2) = 0 or coalesce(refunds.is_whole, false) as is_wholly_refunded,
        coalesce(refunds.refunded, 0) as partly_refunded,
        case when sequenced.refund_number > 0 then refunds.stated_by end as stated_by,
        case when sequenced.refund_number > 0 then refunds.return_id end as return_id
    from sequenced
    left join {{ ref('int_shop__partial_refunds') }} as refunds
        on
            sequenced.shop = refunds.shop and sequenced.order_id = refunds.order_id
            and sequenced.refunds_so_far = refunds.refund_number
    where sequenced.events_so_far > 0
),

compared as (
    select
        *,
        {% for part in parts -%}
            lag({{ part }}_after) over in_turn as {{ part }}_before,
        {% endfor -%}
        partly_refunded < lag(partly_refunded) over in_turn as is_refund_undone,
        step_number = 1 or is_wholly_refunded != lag(is_wholly_refunded) over in_turn
        or (not is_wholly_refunded and partly_refunded != lag(partly_refunded) over in_turn) as is_a_change
    from balances
    window in_turn as (partition by shop, order_id order by step_number)
)

select
    shop,
    order_id,
    row_number() over (partition by shop, order_id order by step_number) as entry_number,
    entry_date,
    case when is_refund_undone and stated_by is not null then 'sale' else entry_type end as entry_type,
    stated_by,
    return_id,
    refunds_so_far,
    {% for part in parts -%}
        {{ part }}_before,
        {{ part }}_after,
    {% endfor -%}
    is_wholly_refunded,
    step_number = max(step_number) over (partition by shop, order_id) as is_last
from compared
where is_a_change
