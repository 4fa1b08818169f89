-- A fee is kept of a transaction, or is a transaction of its own.
with money as (
    select
        entry_date,
        source,
        fees + case when other_account = 'fees' then other else 0 end as fees
    from {{ ref('int_journal__money') }}
)

select
    entry_date,
    source,
    sum(fees) as fees,
    count(*) - count(fees) as transactions_left_out
from money
where fees is null or fees != 0
group by entry_date, source
