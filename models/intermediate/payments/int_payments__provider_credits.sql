with credits as (
    select
        transactions.transaction_key,
        transactions.booking_date,
        transactions.currency as currency_code,
        transactions.amount + remittances.charges as amount,
        lower(concat_ws(' ', transactions.counterparty_name, transactions.description, transactions.reference)) as words
    from {{ ref('int_bank__transactions') }} as transactions
    inner join (
        select
            transaction_key,
            sum(charges) as charges
        from {{ ref('stg_bank__remittances') }}
        group by transaction_key
    ) as remittances on transactions.entry_key = remittances.transaction_key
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
