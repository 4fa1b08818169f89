{% set transfers = starloom.optional_ref('int_payments__transfers') -%}
{% set candidates = starloom.optional_ref('int_payments__candidates') -%}
{% set providers = starloom.optional_ref('fct_provider_transactions') -%}

{% if transfers -%}
    select
        'bank' as source,
        transfers.transaction_key,
        transfers.remittance_number,
        transfers.booking_date as transaction_date,
        transfers.currency as currency_code,
        transfers.amount,
        nullif(concat_ws(' ', transfers.counterparty_name, transfers.remittance_text), '') as description
    from {{ transfers }} as transfers
    {% if candidates -%}
        left join {{ candidates }} as paid
            on
                transfers.transaction_key = paid.transaction_key
                and transfers.remittance_number = paid.remittance_number
                and paid.is_settled
    {% endif -%}
    where transfers.direction in ('credit', 'returned debit') {{ 'and paid.order_id is null' if candidates }}
    {{ 'union all' if providers }}
{% endif -%}
{% if providers -%}
    select
        transactions.provider as source,
        transactions.row_key as transaction_key,
        coalesce({{ starloom.typed_null('bigint') }}, 1) as remittance_number,
        transactions.transaction_date,
        transactions.currency_code,
        transactions.gross as amount,
        concat_ws(' ', transactions.transaction_type, transactions.transaction_id, details.numbers) as description
    from {{ providers }} as transactions
    inner join {{ starloom.optional_ref('int_providers__transactions') }} as details
        on transactions.row_key = details.row_key
    where transactions.kind = 'payment' and transactions.order_id is null
{% endif -%}
