-- The last day of each quarter that has ended since the packaged history, for each of the ECB's currencies that its
-- orders are in. tax_by_quarter needs the rate of that day, or of the next that has one.
with newest as (select currency, date from raw.rates__ecb where date = (select max(date) from raw.rates__ecb))
select distinct currency, cast(date_trunc('quarter', date_added) + interval 3 month as date) - 1 as last_day
from all_orders inner join newest on upper(trim(currency_code)) = currency
where last_day > newest.date and last_day <= $today
order by all
