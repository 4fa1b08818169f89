{% set statements = ref('int_bank__statements') -%}
{% set place = "concat_ws(' statement ', file_name, " ~ starloom.as_text('place_in_file') ~ ')' -%}
{% set day = "concat_ws(' on ', statements.account, " ~ starloom.as_text('days.entry_day') ~ ')' -%}

-- An old number and an IBAN that are not known to be one account, with an entry that both have at the same balance.
with shared_entries as (
    select
        statements.currency,
        min(case when statements.has_iban then statements.account end) as iban,
        min(case when not statements.has_iban then statements.account end) as other_account
    from {{ ref('int_bank__entries') }} as entries
    inner join {{ statements }} as statements on entries.statement_key = statements.statement_key
    where entries.balance_before != 0
    group by statements.currency, entries.value_date, entries.amount, entries.balance_before
    having count(distinct statements.has_iban) = 2 and count(distinct statements.file_format) = 2
)

select {{ starloom.problem('bank', 'statements', place, 'does not balance', [
    "'Statement '", 'statement_number', "' of account '", 'account',
    "' opens at '", starloom.money_text('opening_balance', 'currency'),
    "' and its entries come to '", starloom.money_text('entries_sum', 'currency'),
    "', but it closes at '", starloom.money_text('closing_balance', 'currency'), "'. It is left out. Export it again.'"
]) }}
from {{ statements }}
where not balances

union all
select {{ starloom.problem('bank', 'statements', place, 'statement missing', [
    "'Account '", 'statements.account', "' opens at '",
    starloom.money_text('statements.opening_balance', 'statements.currency'), "' on '", 'statements.opened_on',
    "', which is not where the statement before it closed. Export the days from '",
    'coalesce(continuity.previous_ends_on, statements.starts_on)', "' to '", 'statements.starts_on', "'.'"
]) }}
from {{ statements }} as statements
inner join {{ ref('int_bank__continuity') }} as continuity on statements.statement_key = continuity.statement_key
where continuity.follows_a_gap

union all
select {{ starloom.problem('bank', 'statements', 'account', 'statements disagree', [
    "'Statements from '", 'starts_on', "' to '", 'ends_on',
    "' overlap in a way that does not add up. Their entries lead to '",
    starloom.money_text('balance_reached', 'currency'),
    "', which is not where they all close. Export those days as one file, in the place of the others.'"
]) }}
from {{ ref('int_bank__stretches') }}
where disagrees

union all
select {{ starloom.problem('bank', 'statements', day, 'overlap unclear', [
    "'Several files have entries of '", 'days.entry_day', "', a day on which the balance comes back to where it was.'",
    "' They do not show which of those are the same, so some may be missing or count twice.'",
    "' Add one export that runs from the entries before that day to those after it.'"
]) }}
from {{ ref('int_bank__unclear_days') }} as days
inner join {{ statements }} as statements on days.statement_key = statements.statement_key

union all
select {{ starloom.problem('bank', 'statements', 'other_account', 'account has two names', [
    "'It shares '", 'count(*)', "' of its entries and balances with '", 'iban',
    "'. If that is the same account they count twice, so keep those days in one format only.'"
]) }}
from shared_entries
group by other_account, iban
