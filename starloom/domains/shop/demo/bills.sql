-- The parts of each order's total, as OpenCart works them out, in the catalogue's unit. A part that it lacks is NULL.

-- Some complete orders also buy a gift voucher, which the twentieth order after them spends if it is complete too.
create table oc_order_voucher as
select row_number() over (order by order_id) as order_voucher_id, order_id, 25.00 as amount
from outcomes
where status = 5 and chance('voucher', order_id, 0.025)
order by order_id;

-- What an order costs before vouchers and store credit pay for any of it.
create table prices as
with offers as (
    select order_id, if(chance('coupon', order_id, 0.22), number_between('code', order_id, 1, 5), null) as coupon_id
    from checkouts
),

goods as (
    select
        order_id,
        coupon_id,
        sum(amount(price_cents * quantity)) as goods,
        sum(amount(price_cents * quantity)) filter (
            coupon_id <= 3
            or (coupon_id, category_id) in (from oc_coupon_category)
            or (coupon_id, product_id) in (select coupon_id, product_id from oc_coupon_product)
        ) as under_coupon,
        sum(amount(price_cents * quantity)) filter (points > 0) as for_points
    from lines
    inner join products using (product_id)
    inner join offers using (order_id)
    group by all
),

discounted as (
    select
        order_id,
        goods,
        vat_percent,
        oc_coupon.code as coupon_code,
        if(goods >= 150, 0, 6.90) as delivery,
        nullif(-if(type = 'P', under_coupon * discount * 0.01, sign(under_coupon) * discount) - shipping * delivery, 0)
            as coupon,
        -- Those who pay with points have half of what it would take.
        case when customer_id > 0 and chance('points', order_id, 0.08) then -for_points * 0.5 end as reward
    from goods
    inner join checkouts using (order_id)
    left join oc_coupon using (coupon_id)
)

select
    order_id,
    vat_percent,
    coupon_code,
    goods + coalesce(sold.amount, 0) as sub_total,
    delivery as shipping,
    coupon,
    reward,
    round((goods + delivery + coalesce(coupon, 0) + coalesce(reward, 0)) * nullif(vat_percent, 0) * 0.01, 4) as tax,
    sub_total + delivery + coalesce(coupon, 0) + coalesce(reward, 0) + coalesce(tax, 0) as price
from discounted
left join oc_order_voucher as sold using (order_id);

-- Half of the refunds to customers who order again are in store credit, which their next complete order spends.
create table credits as
with orders as (
    select order_id, customer_id, placed_at, status, changed_at, price
    from checkouts
    inner join outcomes using (order_id)
    inner join prices using (order_id)
    where customer_id > 0
)

select
    refunded.order_id as refunded_order_id,
    refunded.customer_id,
    refunded.changed_at as granted_at,
    refunded.price as granted,
    later.order_id,
    later.placed_at as spent_at,
    least(refunded.price, later.price) as spent
from (from orders where status = 11 and chance('credit', order_id, 0.5)) as refunded
asof join (from orders where status = 5) as later
    on refunded.customer_id = later.customer_id and refunded.changed_at < later.placed_at
qualify row_number() over (partition by later.order_id order by refunded.order_id) = 1;

create table oc_customer_transaction as
select row_number() over (order by date_added, customer_id) as customer_transaction_id, *
from (
    select customer_id, 0 as order_id, granted as amount, granted_at as date_added from credits
    union all
    select customer_id, order_id, -spent, spent_at from credits
)
order by customer_transaction_id;

create table bills as
select
    prices.*,
    -credits.spent as credit,
    if(status = 5 and credit is null and gifts.amount > 0, -least(gifts.amount, price), null) as voucher,
    price + coalesce(credit, voucher, 0) as total
from prices
left join outcomes using (order_id)
left join credits using (order_id)
left join oc_order_voucher as gifts on prices.order_id = gifts.order_id + 20;
