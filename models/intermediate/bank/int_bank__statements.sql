with statements as (
    select * from {{ ref('stg_bank__statements') }}
),

entries as (
    select
        statement_key,
        sum(amount) as amount
    from {{ ref('stg_bank__transactions') }}
    group by statement_key
)

select
    statements.*,
    coalesce(entries.amount, 0) as entries_sum,
    coalesce(statements.opening_balance + coalesce(entries.amount, 0) = statements.closing_balance, false) as balances
from statements
left join entries on statements.statement_key = entries.statement_key
