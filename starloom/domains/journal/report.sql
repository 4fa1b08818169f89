-- name: records
-- The days on which money moved. The journal names the account of each source after it, and lacks what has no rate.
select entry_date as day, 0 as store_id, account as item, debit as amount from fct_journal where account in $sources
union all
select entry_date, 0, source, fees from daily_fees where source in $sources;

-- name: spans
select source, min(entry_date) as first_day, max(entry_date) as last_day
from (
    select account as source, entry_date from fct_journal
    union all
    select source, entry_date from daily_fees
)
where source in $sources
group by source
order by source;

-- name: journal
select any_value(reporting_currency) as currency from fct_journal;

-- name: accounts
-- As the journal balances, all other accounts add up to what came into the last one.
select entry_date as day, 0 as store_id, account as item, credit - debit as amount from fct_journal;

-- name: fees
select entry_date as day, 0 as store_id, source as item, fees as amount, transactions_left_out from daily_fees;

-- name: sales
-- `lacking` is not 0 where the journal lacks a sale, which has no rate or no date.
select sales_date as day, 0 as store_id, net_sales as amount, if(day is null, 1, entries_left_out) as lacking
from daily_sales;

-- name: shops
select distinct shop from daily_sales order by shop;

-- name: payouts
select
    payout_date as day,
    0 as store_id,
    {'provider': provider, 'currency': currency_code, 'status': payout_status} as item,
    amount
from fct_payouts;
