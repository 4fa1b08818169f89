-- name: record_days
select 'bank' as source, account, unnest([opened_on, closed_on]) as day from fct_bank_statements
union
select 'bank', account, coalesce(booking_date, value_date) from fct_bank_transactions;

-- name: bank_totals
select currency, sum(greatest(amount, 0)) as money_in, sum(greatest(-amount, 0)) as money_out
from fct_bank_transactions
where in_period(coalesce(booking_date, value_date))
group by currency
order by currency;
