{% set provider = {'sql': 'provider'} -%}
{% set place = "concat_ws(' row ', file_name, " ~ starloom.as_text('place_in_file') ~ ')' -%}
{% set days = "concat_ws(' ', currency_code, 'before', " ~ starloom.as_text('last_day') ~ ')' -%}

select {{ starloom.problem(provider, 'transactions', place, 'transaction_does_not_add_up', {
    'gross': starloom.money_text('gross', 'currency_code'),
    'fee': starloom.money_text('fee', 'currency_code'),
    'net': starloom.money_text('net', 'currency_code'),
}) }}
from {{ ref('int_providers__transactions') }}
where gross + fee != net

union all
select {{ starloom.problem(provider, 'transactions', place, 'transaction_incomplete') }}
from {{ ref('int_providers__transactions') }}
where kind is null and coalesce(gross + fee = net, true) and not is_in_doubt

union all
select {{ starloom.problem(provider, 'transactions', place, 'transaction_denied') }}
from {{ ref('int_providers__transactions') }}
where is_in_doubt

union all
select {{ starloom.problem(provider, '', days, 'transactions_missing', {
    'currency': 'currency_code', 'first_day': 'first_day', 'last_day': 'last_day',
}) }}
from {{ ref('int_providers__balance_gaps') }}

union all
select {{ starloom.problem(provider, 'transactions', 'transaction_id', 'payout_missing', {
    'payout': starloom.payment_text('amount', 'currency_code', 'payout_date'), 'source': 'provider',
}) }}
from {{ ref('fct_payouts') }}
where payout_status = 'missing'
