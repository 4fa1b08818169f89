-- A chargeback's description is "Chargeback withdrawal for", and the id of its charge.
with transactions as (
    select
        *,
        case when substr(description, 1, 3) in ('ch_', 'py_') then description end as described_charge
    from {{ source('stripe', 'transactions') }}
)

select
    file_name,
    place_in_file,
    substr(transaction_id, 1, 64) as transaction_id,
    cast(created_at as date) as transaction_date,
    case
        when transaction_type = 'adjustment' and described_charge is not null then 'dispute' else transaction_type
    end as transaction_type,
    upper(currency) as currency_code,
    {{ starloom.possible_amount('gross') }} as gross,
    {{ starloom.possible_amount('-fee') }} as fee,
    {{ starloom.possible_amount('net') }} as net,
    {{ starloom.joinable_text('coalesce(charge_id, described_charge, source_id)') }} as charge_id,
    nullif(concat_ws(' ', order_number, description), '') as numbers,
    case when customer_facing_currency is not null then {{ starloom.possible_amount('customer_facing_amount') }} end
        as customer_amount,
    case when customer_facing_amount is not null then upper(customer_facing_currency) end as customer_currency
from transactions
