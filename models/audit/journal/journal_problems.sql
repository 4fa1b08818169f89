select {{ starloom.problem({'sql': 'source'}, '', 'currency_code', 'money_without_rate', {
    'currency': 'currency_code', 'count': 'count(*)', 'first_day': 'min(entry_date)', 'last_day': 'max(entry_date)',
}) }}
from {{ ref('int_journal__money') }}
where money is null
group by source, currency_code
