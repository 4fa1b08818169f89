select
    entry_date,
    source,
    sum(fees) as fees,
    count(*) - count(fees) as transactions_left_out
from {{ ref('int_journal__money') }}
where fees is null or fees != 0
group by entry_date, source
