-- Goods that come back, and refunds of a part of an order.

-- A twentieth of the price is given back for a late parcel. OpenCart keeps no such amount: its PayPal extension marks
-- the whole order as refunded, and any other order stays complete.
create table partial_refunds as
select
    order_id,
    cast(changed_at as date) as refunded_on,
    cast(round(total * oc_currency.value * 5) as bigint) as charged_cents
from outcomes
inner join checkouts using (order_id)
inner join bills using (order_id)
inner join oc_currency on currency = oc_currency.code
where
    total = price and order_id not in (select refunded_order_id from credits)
    and chance('late parcel', order_id, if(payment.code = 'paypal' and status = 11, 0.3, if(status = 5, 0.01, 0)));

-- One of an order's first product comes back: from few of the complete orders, and from most of the refunded ones.
-- A complete order's return is refunded (action 1), replaced (3), or still pending (0).
create table oc_return as
with returned as (
    select
        order_id,
        product_id,
        model,
        changed_at,
        if(status = 11, 1, pick('action', order_id, [1, 1, 1, 3, 0])) as action,
        least(changed_at + to_days(if(status = 11, 0, 9)), closing_day() + interval '23:59:59') as settled_at
    from outcomes
    inner join lines using (order_id)
    inner join products using (product_id)
    anti join partial_refunds using (order_id)
    where place = 1 and chance('return', order_id, case status when 5 then 0.04 when 11 then 0.6 else 0 end)
)

select
    row_number() over (order by order_id) as return_id,
    order_id,
    -- A customer who fills in the form names only the model.
    if(order_id % 4 = 0, 0, product_id) as product_id,
    1 as quantity,
    number_between('reason', order_id, 1, 3) as return_reason_id,
    changed_at as date_added,
    model,
    if(action = 0, 1, 3) as return_status_id,
    action as return_action_id,
    if(action = 0, changed_at, settled_at) as date_modified
from returned
order by return_id;

-- A status that the admin sets in the return's form leaves no history.
create table oc_return_history as
select return_id as return_history_id, return_id, return_status_id, date_modified as date_added
from oc_return
where return_id % 3 > 0
order by return_id;
