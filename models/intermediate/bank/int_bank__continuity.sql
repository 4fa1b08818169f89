{{ config(materialized='incremental', incremental_strategy='merge', unique_key='statement_key', meta={'follows': {}}) }}

-- A statement that does not balance is a problem already, so it takes part and leaves no gap.
with statements as (
    select
        statement_key,
        account_id,
        starts_on,
        ends_on,
        opening_balance,
        closing_balance,
        row_number() over (partition by account_id order by starts_on, file_name, place_in_file, statement_key)
            as statement_order
    from {{ ref('int_bank__statements') }}
    where starts_on is not null and ends_on is not null
),

starts_and_ends as (
    select
        statement_key,
        account_id,
        starts_on as event_day,
        0 as is_end
    from statements
    union all
    select
        statement_key,
        account_id,
        ends_on as event_day,
        1 as is_end
    from statements
),

previous_ends as (
    select
        statement_key,
        is_end,
        max(case when is_end = 1 then event_day end) over (
            partition by account_id order by event_day, is_end rows unbounded preceding
        ) as previous_ends_on
    from starts_and_ends
),

openings as (
    select
        statements.*,
        previous_ends.previous_ends_on
    from statements
    inner join previous_ends on statements.statement_key = previous_ends.statement_key and previous_ends.is_end = 0
),

-- Every balance that a statement shows.
balances as (
    {% for side in ('opening', 'closing') -%}
        select
            statement_key,
            '{{ side }}' as side,
            {{ side }}_balance as balance,
            cast(null as date) as booked_on
        from statements
        union all
    {% endfor -%}
    select
        statement_key,
        'running' as side,
        balance_before + amount as balance,
        case when has_booking_dates then entry_day end as booked_on
    from {{ ref('int_bank__entries') }}
),

-- An opening is reached by the statement that closed last before it, or by one that it overlaps.
reached as (
    select distinct openings.statement_key
    from balances
    inner join statements as earlier on balances.statement_key = earlier.statement_key
    inner join openings on earlier.account_id = openings.account_id and balances.balance = openings.opening_balance
    where
        earlier.statement_key != openings.statement_key
        and earlier.starts_on <= openings.starts_on
        and case balances.side
            when 'closing' then earlier.ends_on >= coalesce(openings.previous_ends_on, earlier.ends_on)
            when 'running'
                then openings.starts_on between coalesce(balances.booked_on, earlier.starts_on) and earlier.ends_on
            else earlier.ends_on >= openings.starts_on and earlier.statement_order < openings.statement_order
        end
),

-- A run is a series of statements with no gap. One starts at each opening balance that no other statement reaches.
runs as (
    select
        openings.*,
        reached.statement_key is null as starts_a_run,
        min(openings.starts_on) over (partition by openings.account_id) as account_starts_on,
        count(case when reached.statement_key is null then 1 end) over (
            partition by openings.account_id
            order by openings.starts_on, reached.statement_key is not null, openings.statement_order
            rows unbounded preceding
        ) as run_number
    from openings
    left join reached on openings.statement_key = reached.statement_key
)

select
    statement_key,
    run_number,
    starts_a_run,
    starts_a_run and (run_number > 1 or starts_on > account_starts_on) as follows_a_gap,
    previous_ends_on
from runs
