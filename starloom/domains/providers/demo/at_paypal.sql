-- PayPal keeps a balance in each currency that it knows.
create table orders as
select *, currency_code as balance_currency, 1 as charged_per_unit
from shop.oc_order
where payment_code = 'paypal' and currency_code != 'UAH';
