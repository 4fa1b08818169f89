{{ config(
    materialized='incremental', incremental_strategy='merge', unique_key='transaction_key', meta={'follows': {}}
) }}

with entries as (
    select
        copies.*,
        copies.looks_like_a_copy and consecutive.statement_key is null as is_copy
    from {{ ref('int_bank__copies') }} as copies
    left join {{ ref('int_bank__consecutive_statements') }} as consecutive
        on copies.statement_key = consecutive.statement_key
),

-- Which copy of an entry counts changes as files come and go, and its key must not. So the entries of one account,
-- value date and amount take the first keys that such entries ever had, in the order in which they were first seen.
with_own_keys as (
    select
        entries.*,
        own_keys.key_number as own_key_number,
        min(own_keys.key_number) over (
            partition by entries.account_id, entries.value_date, entries.amount, entries.full_description
        ) as first_key_number,
        count(case when entries.is_copy then 1 end) over (
            partition by entries.account_id, entries.value_date, entries.amount
        ) as copy_count
    from entries
    left join {{ ref('int_bank__keys') }} as own_keys on entries.entry_key = own_keys.transaction_key
),

-- With no copies, that is the order of their own keys. Otherwise the text tells which copy was seen first.
numbered as (
    select
        entry_key,
        account_id,
        value_date,
        amount,
        row_number() over (
            partition by account_id, value_date, amount
            order by case when copy_count = 0 then own_key_number else first_key_number end, own_key_number
        ) as key_number
    from with_own_keys
    where not is_copy
)

select
    coalesce(given_keys.transaction_key, numbered.entry_key) as transaction_key,
    numbered.entry_key,
    details.statement_key,
    statements.account,
    details.value_date,
    details.amount,
    details.description,
    statements.currency,
    coalesce(details.booking_date, details.value_date) as booking_date,
    details.reference,
    details.counterparty_name,
    details.counterparty_account,
    details.is_reversal
from numbered
inner join {{ ref('stg_bank__transactions') }} as details on numbered.entry_key = details.transaction_key
inner join {{ ref('int_bank__statements') }} as statements on details.statement_key = statements.statement_key
left join {{ ref('int_bank__keys') }} as given_keys
    on
        numbered.account_id = given_keys.account_id
        and numbered.value_date = given_keys.value_date
        and numbered.amount = given_keys.amount
        and numbered.key_number = given_keys.key_number
