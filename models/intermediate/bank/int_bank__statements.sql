{{ config(materialized='incremental', incremental_strategy='merge', unique_key='statement_key', meta={'follows': {}}) }}

with entries as (
    select
        statement_key,
        sum(amount) as amount,
        min(booking_date) as first_booked_on,
        max(booking_date) as last_booked_on,
        count(booking_date) = count(*) as has_booking_dates
    from {{ ref('stg_bank__transactions') }}
    group by statement_key
),

-- The dates of the balances are loose: some banks open on the day that the last statement closed, and some on the day
-- of the export. So the booking dates go first.
statements as (
    select
        statements.statement_key,
        statements.file_name,
        statements.file_format,
        statements.place_in_file,
        accounts.account_id,
        accounts.account,
        accounts.has_iban,
        statements.statement_number,
        statements.currency,
        statements.opened_on,
        statements.opening_balance,
        statements.closed_on,
        statements.closing_balance,
        coalesce(entries.first_booked_on, statements.opened_on) as starts_on,
        case
            when entries.last_booked_on > statements.closed_on then entries.last_booked_on else statements.closed_on
        end as ends_on,
        coalesce(entries.has_booking_dates, false) as has_booking_dates,
        coalesce(entries.amount, 0) as entries_sum,
        coalesce(statements.opening_balance + coalesce(entries.amount, 0) = statements.closing_balance, false)
            as is_balanced
    from {{ ref('stg_bank__statements') }} as statements
    inner join {{ ref('int_bank__accounts') }} as accounts
        on
            {{ starloom.is_same('statements.account', 'accounts.written_account') }}
            and {{ starloom.is_same('statements.currency', 'accounts.currency') }}
    left join entries on statements.statement_key = entries.statement_key
),

-- An export is the statements or pages of one account that follow on from each other in one file.
{% set in_its_file = 'over (partition by account_id, file_name order by place_in_file, statement_key)' -%}
linked as (
    select
        *,
        coalesce(
            lag(case when is_balanced then closing_balance end) {{ in_its_file }} = opening_balance
            and lag(ends_on) {{ in_its_file }} <= starts_on,
            false
        ) as follows_on
    from statements
)

select
    *,
    count(case when not follows_on then 1 end) over (
        order by account_id, file_name, place_in_file, statement_key rows unbounded preceding
    ) as export_id
from linked
