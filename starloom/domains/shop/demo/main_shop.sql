-- What sets the main shop apart. It sells worldwide, from a catalogue in dollars.

create table markets (country, currency, vat_percent, weight) as values
    ('Germany', 'EUR', 19, 230),
    ('United States', 'USD', 0, 200),
    ('United Kingdom', 'GBP', 20, 150),
    ('France', 'EUR', 20, 120),
    ('Netherlands', 'EUR', 21, 90),
    ('Spain', 'EUR', 21, 60),
    ('Switzerland', 'CHF', 8, 55),
    ('Sweden', 'SEK', 25, 50),
    ('Poland', 'PLN', 23, 43),
    ('Ukraine', 'UAH', 0, 2); -- The ECB has no rate for it.

create table payments (method, code, weight) as values
    ('Card', 'stripe', 3),
    ('PayPal', 'paypal', 2),
    ('{"code":"bank_transfer.bank_transfer","name":"Bank transfer"}', '', 1); -- As OpenCart 4 writes it.

-- The shop's own rates, set once and never updated.
create table oc_currency (currency_id, code, value, decimal_place) as values
    (1, 'USD', 1, 2), (2, 'EUR', 0.92, 2), (3, 'GBP', 0.79, 2), (4, 'CHF', 0.88, 2),
    (5, 'SEK', 10.4, 2), (6, 'PLN', 4.0, 2), (7, 'UAH', 38.5, 2);

-- The shop's own statuses. One says what it means, and one does not.
create table oc_order_status (order_status_id, language_id, name) as values
    (17, 1, 'Cancelled by customer'), (18, 1, 'With the engraver');

create table oc_store (store_id, name) as values (1, 'Outlet');

create macro invoice_series() as 'INV';
