-- The orders of the demo's shop, with the dirt that real shops have. Money is in cents until it is written.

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
    ('Card', 'card', 3),
    ('PayPal', 'paypal', 2),
    ('{"code":"bank_transfer.bank_transfer","name":"Bank transfer"}', '', 1); -- As OpenCart 4 writes it.

-- The statuses that an order goes through. tables.sql has their names.
create table histories (statuses, weight) as values
    ([], 7), -- A checkout that is never confirmed.
    ([16], 2), -- The same, voided when the shopper started again.
    ([1, 5], 42), -- Pending, complete.
    ([1, 3, 5], 33), -- Pending, shipped, complete.
    ([1, 2], 3), -- Pending, processing.
    ([1, 18, 5], 1), -- Pending, with the engraver, complete.
    ([1, 7], 4), -- Pending, canceled.
    ([1, 17], 2), -- Pending, cancelled by customer.
    ([10], 2), -- Failed.
    ([1, 5, 11], 4); -- Pending, complete, refunded.

-- Who orders, and when. Recent shoppers are the likeliest to return, and a shopper always has the same market.
create table checkouts as
with visits as (
    select id as order_id, moment as placed_at, id > 1 and chance('returning', id, 0.42) as is_returning from calendar()
),

shoppers as (
    select
        order_id,
        placed_at,
        sum(if(is_returning, 0, 1)) over (order by order_id) as newest,
        if(is_returning, fraction('how long ago', order_id), 0) as age,
        cast(newest - floor(newest * age * age) as bigint) as shopper
    from visits
),

located as (
    select order_id, placed_at, shopper, weighted_pick('market', shopper, 'markets') as market from shoppers
)

select order_id, placed_at, shopper, market.* from located;

-- A product that is picked twice for an order has one line.
create table lines as
with places as (
    select order_id, unnest(generate_series(1, pick('lines', order_id, [1, 1, 1, 2, 2, 2, 3, 4]))) as place
    from checkouts
),

picks as (
    select
        order_id,
        place,
        weighted_pick('product', order_id * 10 + place, 'products').product_id as product_id,
        pick('quantity', order_id * 10 + place, [1, 1, 1, 1, 1, 1, 2, 2, 3]) as quantity
    from places
)

select order_id, product_id, min(place) as place, arg_min(quantity, place) as quantity from picks group by all;

-- An order's parts. One that it does not have is NULL.
create table bills as
with goods as (
    select order_id, cast(sum(price_cents * quantity) as bigint) as sub_total
    from lines
    inner join products using (product_id)
    group by order_id
)

select
    order_id,
    vat_percent,
    sub_total,
    case when chance('coupon', order_id, 0.14) then -(sub_total // 10) end as coupon,
    if(sub_total >= 15000, 0, 690) as shipping,
    (sub_total + coalesce(coupon, 0) + shipping) * nullif(vat_percent, 0) // 100 as tax,
    case when chance('voucher', order_id, 0.02) then -1500 end as voucher,
    sub_total + coalesce(coupon, 0) + shipping + coalesce(tax, 0) + coalesce(voucher, 0) as total
from goods
inner join checkouts using (order_id);

-- A status lasts from 10 to 100 hours. An order stays in the one that it has on the demo's last day.
create table status_changes as
with chosen as (
    select
        order_id,
        placed_at,
        case
            -- Some orders of the last month are still with the engraver. A month that has an order at such an unclear
            -- status does not close, so no earlier one has any.
            when placed_at >= date_trunc('month', closing_day()) and order_id % 20 = 10 then [1, 18]
            else weighted_pick('history', order_id, 'histories').statuses
        end as statuses
    from checkouts
),

steps as (
    select order_id, placed_at, unnest(statuses) as status, generate_subscripts(statuses, 1) as step from chosen
),

waits as (
    select *, if(step = 1, 0, number_between('wait', order_id * 10 + step, 600, 6000)) as minutes from steps
)

select
    order_id,
    status,
    placed_at + to_minutes(cast(sum(minutes) over (partition by order_id order by step) as bigint)) as changed_at
from waits
qualify changed_at < closing_day() + 1;

create table outcomes as
select order_id, arg_max(status, changed_at) as status, max(changed_at) as changed_at
from status_changes
group by order_id;

create table oc_order as
with orders as (
    select *, weighted_pick('payment', order_id, 'payments') as payment from checkouts
)

select
    order_id,
    if(shopper % 7 = 0, 1, 0) as store_id,
    -- Every third shopper is a guest, which OpenCart stores as customer 0.
    if(shopper % 3 = 0, 0, shopper) as customer_id,
    format(if(order_id % 5 = 0, 'Shopper{}@Example.Com', 'shopper{}@example.com'), shopper) as email,
    country as payment_country,
    payment.method as payment_method,
    country as shipping_country,
    if(shipping = 0, 'Free shipping', 'Flat rate') as shipping_method,
    amount(total) as total,
    coalesce(status, 0) as order_status_id,
    currency as currency_code,
    oc_currency.value as currency_value,
    placed_at as date_added,
    coalesce(changed_at, placed_at) as date_modified,
    '192.0.2.1' as ip,
    payment.code as payment_code,
    format('INV-{}-', year(placed_at)) as invoice_prefix,
    -- Only a complete order has an invoice.
    if(status = 5, order_id, 0) as invoice_no
from orders
inner join bills using (order_id)
inner join oc_currency on currency = oc_currency.code
left join outcomes using (order_id)
order by order_id;

create table oc_order_product as
with stored_lines as (
    select order_id, place, product_id, quantity, vat_percent
    from lines
    inner join checkouts using (order_id)
    -- A planted fault: some orders have no lines.
    where order_id % 997 != 0
    union all
    -- A planted fault: a line of an order that does not exist.
    select getvariable('size') + 1000, 1, 1, 1, 0
)

select
    row_number() over (order by order_id, place) as order_product_id,
    order_id,
    product_id,
    name,
    model,
    -- A planted fault: this order had a barcode typed into a quantity, and MySQL stored its type's maximum.
    if(order_id = 2500, 2147483647, quantity) as quantity,
    amount(price_cents) as price,
    amount(price_cents * quantity) as total,
    amount(price_cents * vat_percent // 100) as tax
from stored_lines
inner join products using (product_id)
order by order_product_id;

create table oc_order_total as
with parts as (
    unpivot bills on sub_total, coupon, shipping, tax, voucher, total into name code value cents
),

kinds (place, code, title) as (values
    (1, 'sub_total', 'Sub_Total'), (2, 'coupon', 'Coupon'), (3, 'shipping', 'Shipping'),
    (4, 'tax', 'VAT'), (5, 'voucher', 'Voucher'), (6, 'total', 'Total')
)

select
    row_number() over (order by order_id, place) as order_total_id,
    order_id,
    code,
    amount(cents) as value,
    title || case code
        -- One coupon comes in two spellings.
        when 'coupon' then format(' ({})', ['WELCOME10', 'welcome10', 'SPRING', 'NEWSLETTER'][order_id % 4 + 1])
        when 'tax' then format(' ({}%)', vat_percent)
        else ''
    end as title
from parts
inner join kinds using (code)
order by order_total_id;

create table oc_order_history as
select
    row_number() over (order by order_id, changed_at) as order_history_id,
    order_id,
    status as order_status_id,
    changed_at as date_added
from status_changes
order by order_history_id;

-- One of an order's first product comes back: from few of the complete orders, and from most of the refunded ones.
create table oc_return as
select
    row_number() over (order by order_id) as return_id,
    order_id,
    product_id,
    1 as quantity,
    number_between('reason', order_id, 1, 3) as return_reason_id,
    changed_at as date_added
from outcomes
inner join lines using (order_id)
where place = 1 and chance('return', order_id, case status when 5 then 0.015 when 11 then 0.6 else 0 end)
order by return_id;
