-- A provider's payments, refunds and payouts, in cents of the balance's currency.

create table charges as
select *, cast(round(total * currency_value * 100) as bigint) as charged_cents
from orders
-- An order that is pending, cancelled or has failed was never charged.
where date_added >= '2025-10-01' and total > 0 and order_status_id in (2, 3, 5, 11, 18);

create table activity as
with changes as (
    select order_id, 'payment' as kind, cast(date_added as date) as day, charged_cents from charges
    union all
    select order_id, 'refund', refunded_on, -charged_cents from shop.partial_refunds
    union all
    select order_id, 'refund', cast(date_modified as date), -charged_cents
    from charges
    anti join shop.partial_refunds using (order_id)
    anti join shop.credits on order_id = refunded_order_id
    where order_status_id = 11
)

select
    order_id,
    kind,
    day,
    changes.charged_cents,
    currency_code,
    balance_currency as currency,
    cast(round(changes.charged_cents / charged_per_unit) as bigint) as gross,
    if(kind = 'payment', gross * 29 // 1000 + 30, 0) as fee
from changes
inner join charges using (order_id);

create table payouts as
select currency, last_day(day) as day, cast(sum(gross - fee) as bigint) as cents
from activity
group by all
having cents > 0;

create table transactions as
select *, row_number() over (order by day, kind = 'payout', order_id, kind, currency) as place
from (
    from activity
    union all by name
    select 'payout' as kind, day, currency, -cents as gross, 0 as fee from payouts
);
