-- The lines of the owner's list of partial refunds, for both shops.
create table lines as
with refunds as (
    select 'opencart' as shop, * from shop.partial_refunds
    union all
    select 'uk', * from uk.partial_refunds
),

texts as (
    select null as refunded_on, 'Shop,Order ID,Date,Amount' as text
    union all
    select refunded_on, concat_ws(',', shop, order_id, refunded_on, amount(charged_cents)) from refunds
)

select text from texts order by refunded_on nulls first, text;
