-- The lines of an MT940 file with the transfers that pay for the demo shops' orders of 2025, and with the providers'
-- payouts. It has a statement for each currency.
create table lines as
with by_transfer as (
    -- The statuses are processing, shipped, complete, and one of the shop's own that is a sale.
    from shop.oc_order where payment_method like '%bank_transfer%' and order_status_id in (2, 3, 5, 18)
    union all
    from uk.oc_order where payment_code = 'bank_transfer' and order_status_id in (2, 3, 5, 17)
),

orders as (
    select
        currency_code,
        cast(date_added as date) + 2 as paid_on,
        cast(round(total * currency_value * 100) as bigint) as charged_cents,
        -- A shopper names the invoice if there is one, and else the order.
        if(invoice_no > 0, 'Invoice ' || invoice_prefix || invoice_no, 'Order ' || order_id) as purpose,
        row_number() over (order by date_added, invoice_prefix, order_id) as place
    from by_transfer
    where date_added >= '2025-01-01'
),

-- Planted faults: of every 100 orders, the first is never paid and the second only by half.
credits as (
    select
        currency_code,
        paid_on,
        purpose,
        case place % 100 when 1 then 0 when 2 then charged_cents // 2 else charged_cents end as cents
    from orders
    union all
    select currency, day + 2, 'PAYPAL EUROPE', cents from paypal.payouts
    union all
    select currency, day + 2, 'STRIPE PAYOUT', cents from stripe.payouts
),

payments as (from credits where cents > 0 and paid_on <= closing_day()),

accounts as (
    select currency_code, cast(sum(cents) as bigint) as cents from payments group by currency_code
),

parts as (
    select currency_code, 1 as part, null as paid_on, printf(':20:DEMO2025
:25:DEMO0000000002
:28C:1/1
:60F:C250101%s0,00', currency_code) as text
    from accounts
    union all
    select currency_code, 2, paid_on, printf(':61:%sC%d,%02dNTRFNONREF
:86:%s', strftime(paid_on, '%y%m%d'), cents // 100, cents % 100, purpose)
    from payments
    union all
    select currency_code, 3, null, printf(':62F:C251231%s%d,%02d
-', currency_code, cents // 100, cents % 100)
    from accounts
)

select text from parts order by currency_code, part, paid_on, text;
