-- The mart has each id and amount that a download has. It has it no more often than there are types for it.
with both_sides as (
    select
        provider,
        transaction_id,
        currency_code,
        gross,
        count(distinct coalesce(transaction_type, '')) as types,
        0 as in_the_mart
    from {{ ref('int_providers__rows') }}
    where kind is not null
    group by provider, transaction_id, currency_code, gross
    union all
    select
        provider,
        transaction_id,
        currency_code,
        net - fee as gross,
        0 as types,
        1 as in_the_mart
    from {{ ref('fct_provider_transactions') }}
)

select
    provider,
    transaction_id
from both_sides
group by provider, transaction_id, currency_code, gross
having sum(in_the_mart) not between 1 and sum(types)
