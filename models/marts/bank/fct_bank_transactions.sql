{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='transaction_key',
    meta={'follows': {'statement_key': {'fct_bank_statements': 'statement_key', 'bank.transactions': 'statement_key'}}}
) }}

with transactions as (
    select * from {{ ref('stg_bank__transactions') }}
    where {{ starloom.changed() }}
),

statements as (
    select * from {{ ref('fct_bank_statements') }}
)

select
    transactions.transaction_key,
    transactions.statement_key,
    statements.account,
    transactions.value_date,
    transactions.amount,
    transactions.description,
    statements.currency
from transactions
inner join statements on transactions.statement_key = statements.statement_key
