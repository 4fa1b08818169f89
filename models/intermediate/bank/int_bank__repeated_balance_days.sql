with entries as (
    select
        *,
        min(entry_day) over (partition by export_id) as first_day,
        max(entry_day) over (partition by export_id) as last_day
    from {{ ref('int_bank__entries') }}
),

distinct_entries as (
    select distinct
        account_id,
        entry_day,
        balance_before,
        amount
    from entries
),

-- Side 0 is the balance before an entry, and side 1 the balance after it.
sides as (
    select 0 as side
    union all
    select 1 as side
),

-- N entries give N + 1 distinct balances, unless one repeats.
repeat_days as (
    select
        distinct_entries.account_id,
        distinct_entries.entry_day
    from distinct_entries
    cross join sides
    group by distinct_entries.account_id, distinct_entries.entry_day
    having
        count(distinct distinct_entries.balance_before + sides.side * distinct_entries.amount)
        <= count(case when sides.side = 0 then 1 end)
),

-- What one export has of one day. Only its first day can lack its start, and only its last day its end.
parts as (
    select
        account_id,
        entry_day,
        min(file_format) as file_format,
        min(day_opening_balance) as opening_balance,
        count(*) as entry_count,
        sum(amount) as amount,
        entry_day = min(first_day) as may_start_late,
        entry_day = min(last_day) as may_end_early,
        count(case when not has_booking_dates then 1 end) > 0 as lacks_booking_dates,
        count(case when balance_before + amount = day_opening_balance then 1 end) > 0 as returns_to_its_opening
    from entries
    group by account_id, export_id, entry_day
),

shared_days as (
    select
        account_id,
        entry_day,
        count(distinct file_format) = 1 as has_one_format,
        count(case when not may_start_late and not may_end_early then 1 end) > 0
        and count(case when lacks_booking_dates then 1 end) = 0 as has_a_whole_part,
        count(distinct opening_balance) = 1 as opens_alike,
        count(case when may_start_late then 1 end) > 0
        and count(case when returns_to_its_opening then 1 end) > 0 as may_open_twice,
        count(distinct entry_count) = 1 and count(distinct amount) = 1 and min(amount) != 0 as has_same_totals
    from parts
    group by account_id, entry_day
    having count(*) > 1
)

select
    shared_days.account_id,
    shared_days.entry_day,
    shared_days.has_one_format,
    shared_days.has_a_whole_part
    or (shared_days.opens_alike and (shared_days.has_same_totals or not shared_days.may_open_twice)) as is_in_one_export
from shared_days
inner join repeat_days
    on shared_days.account_id = repeat_days.account_id and shared_days.entry_day = repeat_days.entry_day
