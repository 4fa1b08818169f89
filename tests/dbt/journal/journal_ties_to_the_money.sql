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
        select 'bank', booking_date, currency, -amount, 0 from {{ bank }}
    {%- endif %}
    {%- if providers %}
        union all
        select provider, transaction_date, currency_code, -net, 0 from {{ providers }}
    {%- endif %}
    union all
    select account, entry_date, null, 0, credit - debit from {{ ref('fct_journal') }}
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
