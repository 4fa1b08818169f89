-- Stripe converts every charge into dollars, here at the shop's own rate.
create table orders as
select *, 'USD' as balance_currency, currency_value as charged_per_unit
from shop.oc_order
where payment_code = 'stripe';
