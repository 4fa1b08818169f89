-- Some banks list the newest entry first, so the entries are put in the order of their booking dates.
with entries as (
    select
        entries.transaction_key as entry_key,
        entries.statement_key,
        statements.account_id,
        statements.export_id,
        statements.file_format,
        statements.opening_balance,
        statements.has_booking_dates,
        entries.value_date,
        entries.booking_date,
        entries.amount,
        concat_ws(' ', entries.reference, entries.description) as full_description,
        row_number() over (
            order by
                statements.export_id,
                statements.place_in_file,
                statements.statement_key,
                case when statements.has_booking_dates then entries.booking_date end,
                entries.entry_number,
                entries.transaction_key
        ) as entry_order
    from {{ ref('stg_bank__transactions') }} as entries
    inner join {{ ref('int_bank__statements') }} as statements on entries.statement_key = statements.statement_key
    where statements.is_balanced
),

with_balances as (
    select
        *,
        -- The booking date is optional. Where one statement lacks it, the others must go by the value date too.
        case
            when count(case when booking_date is null then 1 end) over (partition by account_id, value_date, amount) > 0
                then value_date
            else booking_date
        end as entry_day,
        opening_balance - amount
        + sum(amount) over (partition by statement_key order by entry_order rows unbounded preceding) as balance_before
    from entries
)

select
    entry_key,
    statement_key,
    account_id,
    export_id,
    file_format,
    entry_order,
    value_date,
    amount,
    full_description,
    has_booking_dates,
    entry_day,
    balance_before,
    first_value(balance_before) over (partition by export_id, entry_day order by entry_order) as day_opening_balance
from with_balances
