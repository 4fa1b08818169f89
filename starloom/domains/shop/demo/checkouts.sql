-- What the shoppers order.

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

select
    order_id,
    placed_at,
    shopper,
    -- Every third shopper is a guest, which OpenCart stores as customer 0.
    if(shopper % 3 = 0, 0, shopper) as customer_id,
    weighted_pick('payment', order_id, 'payments') as payment,
    market.*
from located;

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
