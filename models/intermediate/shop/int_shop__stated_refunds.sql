{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'refund_number'],
    meta={'follows': {'order_id': {'int_shop__invoices': 'order_id', 'int_providers__order_payments': 'order_id'}}}
) }}

{% set providers = starloom.optional_ref('int_providers__order_payments') -%}

with stated as (
    select
        shop,
        order_id,
        refund_date,
        amount,
        'refunds' as stated_by,
        listed_in
    from {{ ref('int_shop__listed_refunds') }}
    where invalid_reason is null
    {%- if providers %}
        union all
        select
            shop,
            order_id,
            transaction_date as refund_date,
            stated_refund as amount,
            provider as stated_by,
            provider as listed_in
        from {{ providers }}
        where stated_refund is not null
    {%- endif %}
),

spaced as (
    select
        *,
        lag(refund_date) over (partition by shop, order_id, abs(amount) order by refund_date) as previous_date
    from stated
    where {{ starloom.changed() }}
),

-- An order's refunds of one amount are a run for as long as each is within 7 days of the one before. Money that
-- comes back ends the run, since the next refund is then a new one.
runs as (
    select
        *,
        count(case
            when amount < 0 or refund_date > {{ starloom.add_days(starloom.clamp_date('previous_date'), 7) }} then 1
        end) over (partition by shop, order_id, abs(amount) order by refund_date) as run_number
    from spaced
),

counted as (
    select
        *,
        count(*) over (partition by shop, order_id, amount, run_number, listed_in) as rows_in_list
    from runs
),

-- Of a run, only the list that has the most rows counts. Between equals a provider wins, and then the file.
ranked as (
    select
        *,
        rank() over (
            partition by shop, order_id, amount, run_number
            order by
                rows_in_list desc,
                case when stated_by != 'refunds' then 1 when listed_in = 'refunds' then 2 else 3 end asc,
                listed_in asc
        ) as preference
    from counted
)

select
    shop,
    order_id,
    row_number() over (partition by shop, order_id order by refund_date, amount < 0, amount) as refund_number,
    refund_date,
    amount,
    stated_by,
    listed_in
from ranked
where preference = 1
