{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='row_key',
    meta={'follows': {}, 'indexed': ['payment_id']}
) }}

{% set same_amount = 'provider, transaction_id, currency_code, gross' -%}

-- Another export or language words a type differently. So the rows of one id, amount and day come from one file: that
-- with the most of them, and then with the most to tell. At Stripe an id has one row, whatever its day.
with counted as (
    select
        *,
        count(kind) over (partition by {{ same_amount }}, transaction_date, file_name) as rows_in_file,
        count(numbers) over (partition by provider, file_name) > 0 as file_has_numbers,
        count(balance) over (partition by provider, file_name) > 0 as file_has_balances
    from {{ ref('int_providers__rows') }}
),

by_file as (
    select
        *,
        dense_rank() over (
            partition by {{ same_amount }}, case when provider = 'paypal' then transaction_date end
            order by rows_in_file desc, file_has_numbers desc, file_has_balances desc, file_name desc
        ) as file_rank
    from counted
),

-- Downloads in two time zones can also give a row two days.
copies as (
    select
        *,
        row_number() over (
            partition by {{ same_amount }}, transaction_type order by kind is null, transaction_date, place_in_file
        ) as copy_number
    from by_file
    where file_rank = 1
),

numbered as (
    select
        *,
        row_number() over (
            partition by provider, transaction_id order by transaction_date, gross, currency_code, transaction_type
        ) as number_in_id,
        min(case when kind = 'payout' then gross end) over (partition by provider, transaction_id) as paid_out
    from copies
    where copy_number = 1
)

select
    {{ starloom.joinable_text("concat_ws('-', provider, transaction_id, " ~ starloom.as_text('number_in_id') ~ ')') }}
        as row_key,
    provider,
    transaction_id,
    transaction_date,
    transaction_type,
    -- A withdrawal that fails can come back under its own id, with a type as vague as "Reversal".
    case when kind = 'other' and gross = -paid_out then 'payout' else kind end as kind,
    currency_code,
    gross,
    cast(fee as decimal(18, 4)) as fee,
    net,
    balance,
    numbers,
    case when kind = 'payment' then own_id else refers_to end as payment_id,
    customer_amount,
    customer_currency,
    file_name,
    place_in_file
from numbered
