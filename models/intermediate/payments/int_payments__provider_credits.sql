with remittances as (
    select
        {{ starloom.joinable_text('transaction_key') }} as entry_key,
        sum(charges) as charges
    from {{ ref('stg_bank__remittances') }}
    where charges != 0
    group by transaction_key
),

credits as (
    select
        transactions.transaction_key,
        transactions.booking_date,
        transactions.currency as currency_code,
        transactions.amount + coalesce(remittances.charges, 0) as amount,
        lower(concat_ws(' ', transactions.counterparty_name, transactions.description, transactions.reference)) as words
    from {{ ref('int_bank__transactions') }} as transactions
    left join remittances on transactions.entry_key = remittances.entry_key
    where transactions.amount > 0
),

providers as (
    select distinct provider from {{ ref('int_providers__transactions') }}
)

select
    credits.transaction_key,
    min(providers.provider) as provider,
    credits.booking_date,
    credits.currency_code,
    credits.amount
from credits
inner join providers on credits.words like concat('%', providers.provider, '%')
group by credits.transaction_key, credits.booking_date, credits.currency_code, credits.amount
