select
    file_name,
    place_in_file,
    substr(transaction_id, 1, 64) as transaction_id,
    transaction_date,
    transaction_type,
    upper(currency) as currency_code,
    {{ starloom.possible_amount('gross') }} as gross,
    {{ starloom.possible_amount('coalesce(fee, cast(net as decimal(19, 4)) - gross)') }} as fee,
    {{ starloom.possible_amount('net') }} as net,
    {{ starloom.possible_amount('balance') }} as balance,
    {{ starloom.joinable_text('coalesce(reference_id, transaction_id)') }} as refers_to,
    invoice_number as numbers,
    balance is null and balance_impact is null
    and lower(coalesce(status, '')) in ('denied', 'abgelehnt', 'refusé', 'refusée', 'denegado', 'rechazado')
        as is_in_doubt
from {{ source('paypal', 'transactions') }}
-- An activity download can also list what moves no money, such as an authorisation or an invoice that was sent.
where
    lower(coalesce(balance_impact, '')) not in ('memo', 'mémo', 'memorándum', 'nota')
    and (net is not null or fee is not null or balance_impact is not null)
