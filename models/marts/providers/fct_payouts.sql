{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='row_key',
    meta={'follows': {'amount': {'int_providers__transactions': 'abs(gross)'}}, 'indexed': ['transaction_key']}
) }}

{% set credits = starloom.optional_ref('int_payments__provider_credits') -%}
{% set statements = starloom.optional_ref('int_bank__statement_runs') -%}
{% set days_since = starloom.days_between('last_sent_on', 'event_date') -%}
{% set same_amount = 'provider, currency_code, amount, returned_id' -%}

-- Payouts, and their ends: a credit at the bank, or the money's return to the provider.
with events as (
    select
        provider,
        transaction_id,
        currency_code,
        abs(gross) as amount,
        transaction_date as event_date,
        row_key as event_key,
        case when gross < 0 then 'sent' else 'returned' end as event,
        -- A withdrawal that comes back under its own id is that very one, whichever others have its amount.
        case when sum(gross) over (partition by provider, transaction_id) = 0 then transaction_id else '' end
            as returned_id
    from {{ ref('int_providers__transactions') }}
    where kind = 'payout'
    {%- if credits %}
        union all
        select
            provider,
            null as transaction_id,
            currency_code,
            amount,
            booking_date as event_date,
            transaction_key as event_key,
            'arrived' as event,
            '' as returned_id
        from {{ credits }}
    {%- endif %}
),

{% set in_order = 'partition by ' ~ same_amount ~ " order by event_date, event != 'sent', event_key" -%}
with_payout_before as (
    select
        *,
        max(case when event = 'sent' then event_date end) over (
            {{ in_order }} rows between unbounded preceding and 1 preceding
        ) as last_sent_on
    from events
    where {{ starloom.changed() }}
),

-- Payouts of one amount arrive in the order in which they were sent. After a week without one the count starts anew,
-- so that one that is lost does not shift all the later ones.
runs as (
    select
        *,
        count(case when event = 'sent' and coalesce({{ days_since }}, 7) >= 7 then 1 end)
            over ({{ in_order }} rows unbounded preceding) as run_number
    from with_payout_before
    where event = 'sent' or {{ days_since }} <= 14
),

{% if statements -%}
    -- A payout should show in statements that run with no gap from its third day to its seventh.
    due as (
        select distinct runs.event_key
        from runs
        inner join {{ statements }} as statements on runs.currency_code = statements.currency
        where
            {{ starloom.days_between('runs.event_date', 'statements.starts_on') }} <= 3
            and {{ starloom.days_between('runs.event_date', 'statements.ends_on') }} >= 7
    ),

{% endif -%}
numbered as (
    select
        *,
        row_number() over (
            partition by {{ same_amount }}, run_number, event = 'sent' order by event_date, event_key
        ) as number_in_run
    from runs
)

select
    sent.provider,
    sent.transaction_id,
    sent.event_date as payout_date,
    sent.currency_code,
    cast(sent.amount as decimal(18, 4)) as amount,
    case when ended.event = 'arrived' then ended.event_key end as transaction_key,
    case when ended.event = 'arrived' then ended.event_date end as arrived_on,
    case
        when ended.event is not null then ended.event
        {%- if statements %}
            when due.event_key is not null then 'missing'
        {%- endif %}
        else 'sent'
    end as payout_status,
    sent.event_key as row_key,
    case when ended.event = 'returned' then ended.event_key end as return_key
from numbered as sent
left join numbered as ended
    on
        sent.provider = ended.provider and sent.currency_code = ended.currency_code and sent.amount = ended.amount
        and sent.returned_id = ended.returned_id
        and sent.run_number = ended.run_number and sent.number_in_run = ended.number_in_run
        and ended.event != 'sent' and sent.event_date <= ended.event_date
{%- if statements %}
    left join due on sent.event_key = due.event_key
{%- endif %}
where sent.event = 'sent'
