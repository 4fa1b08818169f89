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

-- Downloads in two time zones can also give a row two days. In two languages, only its kind is then the same.
copies as (
    select
        *,
        coalesce(
            file_name != first_value(file_name) over same_kind
            and {{ starloom.days_between('min(transaction_date) over same_kind', 'transaction_date') }} = 1,
            false
        ) as is_a_day_later,
        row_number() over (
            partition by {{ same_amount }}, transaction_type order by kind is null, transaction_date, place_in_file
        ) as copy_number
    from by_file
    where file_rank = 1
    window same_kind as (partition by {{ same_amount }}, kind order by transaction_date, file_name)
),

numbered as (
    select
        *,
        row_number() over (
            partition by provider, transaction_id order by transaction_date, gross, currency_code, transaction_type
        ) as number_in_id,
        min(case when kind = 'payout' then gross end) over (partition by provider, transaction_id) as paid_out
    from copies
    where copy_number = 1 and not is_a_day_later
),

-- The payment that each of PayPal's sales and refunds is about. The undoing of a chargeback can refer to either.
sales as (
    select
        {{ starloom.joinable_text('transaction_id') }} as sale_id,
        min(case when kind = 'payment' then own_id else refers_to end) as payment_id
    from numbered
    where provider = 'paypal' and (kind = 'payment' or (kind = 'refund' and gross < 0))
    group by transaction_id
),

referred as (
    select
        numbered.*,
        sales.payment_id as undone_payment_id
    from numbered
    left join sales on case when numbered.is_money_back then numbered.refers_to end = sales.sale_id
)

select
    {{ starloom.joinable_text("concat_ws('-', provider, transaction_id, " ~ starloom.as_text('number_in_id') ~ ')') }}
        as row_key,
    provider,
    transaction_id,
    transaction_date,
    transaction_type,
    case
        -- A withdrawal that fails can come back under its own id, with a type as vague as "Reversal".
        when kind = 'other' and gross = -paid_out then 'payout'
        when kind = 'other' and undone_payment_id is not null then 'refund'
        else kind
    end as kind,
    currency_code,
    gross,
    cast(fee as decimal(18, 4)) as fee,
    net,
    balance,
    numbers,
    case when kind = 'payment' then own_id else coalesce(undone_payment_id, refers_to) end as payment_id,
    customer_amount,
    customer_currency,
    file_name,
    place_in_file,
    is_in_doubt
from referred
