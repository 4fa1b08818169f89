-- name: record_days
select distinct provider as source, transaction_date as day from fct_provider_transactions;

-- name: problem_days
-- A payout that does not arrive stays in transit from its day on.
select source, code, record, transaction_date as first_day,
    if(code = 'payout_missing', date '9999-12-31', transaction_date) as last_day
from problems
inner join fct_provider_transactions on source = provider and record = transaction_id
where code in ('transaction_fits_several_orders', 'refund_without_order', 'payout_missing');

-- name: provider_totals
select
    label_of(provider) as label,
    currency_code as currency,
    sum(if(kind = 'payment', gross, 0)) as payments,
    -sum(if(kind = 'fee', net, fee)) as fees
from fct_provider_transactions
where in_period(transaction_date)
group by provider, currency_code
having payments != 0 or fees != 0
order by all;
