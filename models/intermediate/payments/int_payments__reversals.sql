{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['transaction_key', 'remittance_number', 'credit_key', 'credit_remittance_number'],
    meta={'follows': {}}
) }}

{% set same_reversal = 'partition by transaction_key, remittance_number' -%}

with naming_orders as (
    select distinct
        transaction_key,
        remittance_number
    from {{ ref('int_payments__named_orders') }}
    where direction = 'reversal'
),

pairs as (
    select
        reversals.transaction_key,
        reversals.remittance_number,
        reversals.booking_date,
        reversals.currency,
        reversals.amount,
        credits.transaction_key as credit_key,
        credits.remittance_number as credit_remittance_number,
        credits.booking_date as credited_on,
        naming_orders.transaction_key is not null as names_an_order,
        coalesce(reversals.remittance_text = credits.remittance_text, false) as has_the_same_text
    from {{ ref('int_payments__transfers') }} as reversals
    inner join {{ ref('int_payments__transfers') }} as credits
        on
            reversals.account = credits.account
            and reversals.currency = credits.currency
            and credits.amount = -reversals.amount
    left join naming_orders
        on
            reversals.transaction_key = naming_orders.transaction_key
            and reversals.remittance_number = naming_orders.remittance_number
    where
        reversals.direction = 'reversal'
        and credits.direction = 'credit'
        and {{ starloom.days_between('credits.booking_date', 'reversals.booking_date') }} between 0 and 60
)

select
    transaction_key,
    remittance_number,
    booking_date,
    currency,
    amount,
    credit_key,
    credit_remittance_number,
    names_an_order,
    case
        when has_the_same_text
            then row_number() over (
                {{ same_reversal }}
                order by has_the_same_text desc, credited_on desc, credit_key asc, credit_remittance_number asc
            ) = 1
        else not names_an_order and count(*) over ({{ same_reversal }}) = 1
    end as reverses_credit
from pairs
