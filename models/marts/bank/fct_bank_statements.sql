{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='statement_key',
    meta={'follows': {'account': {'int_bank__statements': 'account', 'int_bank__transactions': 'account'}}}
) }}

with statements as (
    select * from {{ ref('int_bank__statements') }}
    where is_balanced and {{ starloom.changed() }}
),

balances_reached as (
    select distinct
        account_id,
        balance_reached
    from {{ ref('int_bank__statement_runs') }}
)

select
    statements.statement_key,
    statements.account,
    statements.currency,
    statements.opening_balance,
    statements.closing_balance,
    statements.statement_number,
    statements.opened_on,
    statements.closed_on,
    -- Of several that end on the last day, it is the one at whose balance the transactions arrive.
    row_number() over (
        partition by statements.account_id
        order by
            statements.ends_on desc,
            balances_reached.account_id is null,
            statements.file_name desc,
            statements.place_in_file desc,
            statements.statement_key asc
    ) = 1 as is_latest
from statements
left join balances_reached
    on
        statements.account_id = balances_reached.account_id
        and statements.closing_balance = balances_reached.balance_reached
