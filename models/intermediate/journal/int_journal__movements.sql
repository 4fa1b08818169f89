{% set transfers = starloom.optional_ref('int_payments__transfers') -%}
{% set providers = starloom.optional_ref('fct_provider_transactions') -%}

{% if transfers -%}
    select
        'bank' as source,
        transaction_key,
        booking_date as entry_date,
        currency as currency_code,
        cast(sum(amount) as decimal(18, 4)) as gross,
        cast(sum(amount - charges) as decimal(18, 4)) as net,
        case when min(direction) = 'payout' then 'in_transit' else 'unmatched' end as other_account
    from {{ transfers }}
    group by transaction_key, booking_date, currency
    {{ 'union all' if providers }}
{% endif -%}
{% if providers -%}
    select
        provider as source,
        row_key as transaction_key,
        transaction_date as entry_date,
        currency_code,
        gross,
        net,
        case kind
            when 'fee' then 'fees'
            when 'payout' then 'in_transit'
            when 'conversion' then 'exchange'
            else 'unmatched'
        end as other_account
    from {{ providers }}
{% endif -%}
