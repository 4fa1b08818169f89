-- On each day, the bank and each provider move by what their files have, in each currency and at its value.
{% set bank = starloom.optional_ref('fct_bank_transactions') -%}
{% set providers = starloom.optional_ref('fct_provider_transactions') -%}

with all_sides as (
    select
        source,
        entry_date,
        currency_code,
        net,
        coalesce(money, 0) as booked
    from {{ ref('int_journal__money') }}
    {%- if bank %}
        union all
        select
            'bank' as source,
            booking_date as entry_date,
            currency as currency_code,
            -amount as net,
            0 as booked
        from {{ bank }}
    {%- endif %}
    {%- if providers %}
        union all
        select
            provider as source,
            transaction_date as entry_date,
            currency_code,
            -net as net,
            0 as booked
        from {{ providers }}
    {%- endif %}
    union all
    select
        account as source,
        entry_date,
        null as currency_code,
        0 as net,
        credit - debit as booked
    from {{ ref('fct_journal') }}
    where account in ('bank', 'paypal', 'stripe')
),

by_currency as (
    select
        source,
        entry_date,
        sum(net) as net,
        sum(booked) as booked
    from all_sides
    group by source, entry_date, currency_code
)

select
    source,
    entry_date
from by_currency
group by source, entry_date
having sum(abs(net)) != 0 or sum(booked) != 0
