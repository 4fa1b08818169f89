with entries as (
    select
        entries.*,
        statements.account,
        statements.currency,
        statements.closed_on,
        statements.first_seen_at,
        statements.closing_balance - sum(entries.amount) over (partition by entries.statement_key)
        = statements.opening_balance as is_balanced
    from {{ ref('stg_bank__transactions_ever_seen') }} as entries
    inner join {{ ref('stg_bank__statements_ever_seen') }} as statements
        on entries.statement_key = statements.statement_key
)

-- A later load only adds to the end of each list. A key ends in a number, so the shorter comes first.
select
    entries.transaction_key,
    accounts.account_id,
    entries.value_date,
    entries.amount,
    row_number() over (
        partition by accounts.account_id, entries.value_date, entries.amount
        order by
            entries.first_seen_at,
            entries.closed_on,
            entries.statement_key,
            length(entries.transaction_key),
            entries.transaction_key
    ) as key_number
from entries
inner join {{ ref('int_bank__accounts') }} as accounts
    on
        {{ starloom.is_same('entries.account', 'accounts.written_account') }}
        and {{ starloom.is_same('entries.currency', 'accounts.currency') }}
where entries.is_balanced
