-- The orders as OpenCart stores them, with the dirt that real shops have.

create table oc_order as
select
    order_id,
    if(shopper % 7 = 0, 1, 0) as store_id,
    customer_id,
    format(if(order_id % 5 = 0, 'Shopper{}@Example.Com', 'shopper{}@example.com'), shopper) as email,
    country as payment_country,
    payment.method as payment_method,
    country as shipping_country,
    if(shipping = 0, 'Free shipping', 'Flat rate') as shipping_method,
    total,
    coalesce(status, 0) as order_status_id,
    currency as currency_code,
    oc_currency.value as currency_value,
    placed_at as date_added,
    coalesce(changed_at, placed_at) as date_modified,
    '192.0.2.1' as ip,
    payment.code as payment_code,
    format('{}-{}-', invoice_series(), year(placed_at)) as invoice_prefix,
    -- Only a complete order has an invoice.
    if(status = 5, order_id, 0) as invoice_no
from checkouts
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
    amount(price_cents * vat_percent) * 0.01 as tax
from stored_lines
inner join products using (product_id)
order by order_product_id;

create table oc_order_total as
with parts as (
    unpivot bills on sub_total, shipping, coupon, reward, tax, credit, voucher, total into name code value value
),

kinds (place, code, title) as (values
    (1, 'sub_total', 'Sub_Total'), (2, 'shipping', 'Shipping'), (3, 'coupon', 'Coupon'), (4, 'reward', 'Points'),
    (5, 'tax', 'VAT'), (6, 'credit', 'Store credit'), (7, 'voucher', 'Voucher'), (8, 'total', 'Total')
)

select
    row_number() over (order by order_id, place) as order_total_id,
    order_id,
    code,
    value,
    title || case code
        -- Some shoppers type the code in lower case.
        when 'coupon' then format(' ({})', if(order_id % 4 = 0, lower(coupon_code), coupon_code))
        when 'tax' then format(' ({}%)', vat_percent)
        else ''
    end as title
from parts
inner join kinds using (code)
order by order_total_id;

create table oc_order_history as
select
    row_number() over (order by order_id, step) as order_history_id,
    order_id,
    status as order_status_id,
    changed_at as date_added
from status_changes
order by order_history_id;

create table oc_tax_rate as
select vat_percent as tax_rate_id, format('VAT ({}%)', vat_percent) as name, vat_percent as rate, 'P' as type
from (select distinct vat_percent from markets where vat_percent > 0)
order by vat_percent;
