{% set shared = [
    'file_name', 'place_in_file', 'transaction_id', 'transaction_date', 'transaction_type', 'currency_code',
    'gross', 'fee', 'net', 'numbers',
] | join(', ') -%}

with listed as (
    select
        'paypal' as provider,
        {{ shared }},
        balance,
        is_in_doubt,
        transaction_id as own_id,
        refers_to,
        gross as customer_amount,
        currency_code as customer_currency
    from {{ ref('stg_paypal__transactions') }}
    union all
    select
        'stripe' as provider,
        {{ shared }},
        null as balance,
        false as is_in_doubt,
        charge_id as own_id,
        charge_id as refers_to,
        coalesce(customer_amount, gross) as customer_amount,
        coalesce(customer_currency, currency_code) as customer_currency
    from {{ ref('stg_stripe__transactions') }}
),

types as (
    select distinct
        provider,
        {{ starloom.joinable_text('transaction_type') }} as transaction_type
    from listed
),

kinds as (
    select
        types.provider,
        types.transaction_type,
        patterns.kind_of_credit,
        patterns.kind_of_debit,
        row_number() over (
            partition by types.provider, types.transaction_type order by patterns.step, patterns.pattern
        ) as preference
    from types
    inner join {{ ref('provider_types') }} as patterns
        on types.provider = patterns.provider and lower(types.transaction_type) like patterns.pattern
)

select
    listed.*,
    case
        when
            listed.gross + listed.fee = listed.net
            and listed.transaction_id is not null
            and listed.transaction_date is not null
            and listed.currency_code is not null
            and not coalesce(listed.is_in_doubt, false)
            then coalesce(case when listed.gross > 0 then kinds.kind_of_credit else kinds.kind_of_debit end, 'other')
    end as kind,
    coalesce(listed.gross > 0 and kinds.kind_of_debit = 'refund', false) as is_money_back
from listed
left join kinds
    on listed.provider = kinds.provider and listed.transaction_type = kinds.transaction_type and kinds.preference = 1
where coalesce(kinds.kind_of_credit, '') != 'memo'
