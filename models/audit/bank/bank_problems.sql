select {{ starloom.problem('bank', 'statements', 'statement_key', 'does not balance', [
    'file_name', "', statement '", 'statement_number', "' of account '", 'account', "': it opens at '",
    'opening_balance', "' and its entries come to '", 'entries_sum', "', but it closes at '", 'closing_balance', "'.'"
]) }}
from {{ ref('int_bank__statements') }}
where not balances
