-- Which rates to ask the service for. A rate serves an order of its own day, and of the seven days after it.

-- name: start
-- `answers` has all that the service has sent in this load. A mark stands for a day or a quarter that is closed.
create temp view all_orders (currency_code, date_added) as {dated_money};
create temp view cost_currencies as {cost_currencies};
create temp table closed as select unnest(from_json({closed}, '["varchar"]')) as mark;
create temp table answers (date date, currency varchar, origin varchar, units_per_eur varchar);
create temp view stored as select date, currency, origin from {stored};
create temp view known as from stored union select date, currency, origin from answers;

create temp view served as
select distinct currency, origin, date + cast(age as integer) as day from known cross join range(8) as ages (age);

-- The days with a rate of their own. For a Saturday or a Sunday, the ECB's of Friday counts.
create temp view priced as
select currency, date as day from known
union all
select currency, date + unnest([1, 2]) from known where origin = 'ecb' and isodow(date) = 5;

-- The last day of each quarter that has ended since the packaged history, for each of the ECB's currencies that its
-- orders are in. tax_by_quarter needs the rate of that day, or of the next that has one.
create temp table quarter_ends as
with newest as (select currency, date from raw.rates__ecb where date = (select max(date) from raw.rates__ecb))

select distinct
    currency,
    cast(date_trunc('quarter', date_added) + interval 3 month as date) - 1 as last_day,
    concat(currency, ' quarter to ', last_day) as mark
from all_orders
inner join newest on upper(trim(currency_code)) = currency
where last_day > newest.date and last_day <= date '{today}';

-- name: ask_for_quarter_ends
-- These come before the orders' rates, so that none of those is ever taken for the first after a quarter's end.
select currency, 'ecb', [last_day + 7] from quarter_ends anti join closed using (mark) order by all;

-- name: ask_the_ecb
-- `wanted` has the currency and day of each order for which a fetch could give a better rate. An order's day also
-- needs the rates of the reporting currency and of the costs'. The ECB is asked for those after its packaged history.
create temp table wanted as
with days as (select distinct currency_code, cast(date_added as date) as day from all_orders),

orders as (
    select distinct upper(trim(unnest([currency_code, general.currency, costs.code]))) as currency, day
    from days, (select distinct currency from raw.journal_settings__accounts) as general, cost_currencies as costs
),

package as (select max(date) as last_day from raw.rates__ecb)

select currency, day, day > last_day as is_after_package, concat(currency, ' ', day) as mark
from orders, package
where regexp_full_match(currency, '[A-Z][A-Z][A-Z]') and currency != 'EUR'
    and day between '1999-01-01' and date '{today}' + 1
    and currency not in (select currency from raw.rates__fixed)
    and not exists (
        from raw.rates__file as own
        where upper(trim(own.currency)) = orders.currency and own.date between day - 7 and day and units_per_eur > 0
    )
    and not exists (
        from raw.rates__ecb as ecb
        where ecb.currency = orders.currency and ecb.date between day - 7 and day
            -- The ECB publishes nothing on Saturday and Sunday.
            and last_day >= day - cast(greatest(isodow(day) - 5, 0) as integer)
    );

delete from wanted
where (currency, day) in (from priced) or mark in (from closed) and (currency, day) in (select currency, day from served);

select currency, 'ecb', list(day) from wanted where is_after_package group by currency order by currency;

-- name: ask_for_blended_rates
select currency, 'blended', list(day)
from wanted
anti join (from served where origin = 'ecb') using (currency, day)
group by currency
order by currency;

-- name: close
-- A quarter closes once its rate has come. A day closes if the service has sent an earlier rate that serves it, and will
-- have none of its own: it has a later one, or 60 days have passed. So an empty answer closes nothing, and a new server
-- gives one until it has filled up.
with newest as (select currency, max(date) as newest_day from known group by currency)

from closed
union
select mark
from quarter_ends
semi join answers on answers.currency = quarter_ends.currency and origin = 'ecb' and date between last_day and last_day + 7
union
select mark
from wanted
inner join newest using (currency)
anti join priced using (currency, day)
semi join answers on answers.currency = wanted.currency and date between day - 7 and day
where day < greatest(newest_day, date '{today}' - 60)
order by all;

-- name: new_rates
select date, currency, origin, first(units_per_eur order by answers.rowid) as units_per_eur
from answers
anti join stored using (date, currency, origin)
group by all;
