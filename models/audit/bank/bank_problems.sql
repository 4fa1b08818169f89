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

select {{ starloom.problem('bank', 'statements', place, 'statement_does_not_balance', {
    'place': place,
    'number': 'statement_number',
    'account': 'account',
    'opening_balance': starloom.money_text('opening_balance', 'currency'),
    'entries_sum': starloom.money_text('entries_sum', 'currency'),
    'closing_balance': starloom.money_text('closing_balance', 'currency'),
}) }}
from {{ statements }}
where not is_balanced

union all
select {{ starloom.problem('bank', 'statements', place, 'statement_missing', {
    'place': place,
    'account': 'statements.account',
    'opening_balance': starloom.money_text('statements.opening_balance', 'statements.currency'),
    'opened_on': 'statements.opened_on',
    'first_day': 'coalesce(continuity.previous_ends_on, statements.starts_on)',
    'last_day': 'statements.starts_on',
}) }}
from {{ statements }} as statements
inner join {{ ref('int_bank__continuity') }} as continuity on statements.statement_key = continuity.statement_key
where continuity.follows_a_gap

union all
select {{ starloom.problem('bank', 'statements', 'account', 'statements_disagree', {
    'first_day': 'starts_on', 'last_day': 'ends_on', 'balance': starloom.money_text('balance_reached', 'currency'),
}) }}
from {{ ref('int_bank__statement_runs') }}
where disagrees

union all
select {{ starloom.problem('bank', 'statements', day, 'statement_overlap_unclear', {'day': 'days.entry_day'}) }}
from {{ ref('int_bank__unclear_days') }} as days
inner join {{ statements }} as statements on days.statement_key = statements.statement_key

union all
select {{ starloom.problem('bank', 'statements', 'other_account', 'account_has_two_names', {
    'entries': 'count(*)', 'iban': 'iban',
}) }}
from shared_entries
group by other_account, iban
