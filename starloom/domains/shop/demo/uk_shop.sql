-- What sets the second shop apart. It sells the same goods from a catalogue in pounds, and its ids of orders,
-- customers, stores and statuses collide with the main shop's.

create table markets (country, currency, vat_percent, weight) as values
    ('United Kingdom', 'GBP', 20, 9),
    ('Ireland', 'EUR', 23, 1);

create table payments (method, code, weight) as values
    ('Cash on delivery', 'cod', 2),
    ('Bank transfer', 'bank_transfer', 1);

create table oc_currency (currency_id, code, value, decimal_place) as values (1, 'GBP', 1, 2), (2, 'EUR', 1.17, 2);

-- The demo's starloom.yml says that 17 is complete here.
create table oc_order_status (order_status_id, language_id, name) as values
    (17, 1, 'At the counter'), (18, 1, 'Cancelled by phone');

create table oc_store (store_id, name) as values (1, 'Market stall');

create macro invoice_series() as 'UK';
