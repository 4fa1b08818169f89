-- name: problem_days
-- The problems that name their days: as a range in their facts, or at the end of their record.
select source, code, record, first_day, last_day
from (
    select
        *,
        try_cast(regexp_extract(record, ' on ([0-9-]{10})$', 1) as date) as day,
        coalesce(try_cast(facts ->> 'first_day' as date), day) as first_day,
        coalesce(try_cast(facts ->> 'last_day' as date), day) as last_day
    from problems
    where source in ('bank', 'paypal', 'stripe')
)
where first_day <= last_day;

-- name: journal_totals
select max(reporting_currency) as currency, sum(debit) as debit, sum(credit) as credit
from fct_journal
where in_period(entry_date)
having count(*) > 0;

-- name: journal_gaps
-- The days with amounts that are unknown, and so are not in the journal. The shop adds its own.
select entry_date, transactions_left_out as left_out from daily_fees where transactions_left_out > 0 and in_period(entry_date);

-- name: unpaid_totals
-- The orders that were placed by the period's end, and are unpaid today.
select
    count(*) as orders,
    count(*) filter (not in_period(ordered_at)) as earlier,
    if(count(*) = 0, 0, sum(total_open)) as amount,
    count(*) - count(total_open) as left_out,
    max(reporting_currency) as currency
from unpaid_orders
where by_period_end(ordered_at);

-- name: unmatched_totals
-- One row with no currency if there is none.
select
    currency_code as currency,
    count(amount) as payments,
    count(*) filter (not in_period(transaction_date)) as earlier,
    sum(amount) as amount
from period
left join unmatched_money on transaction_date <= last_day
group by currency_code
order by currency_code;
