-- The products and coupons of the demo's shops.

-- Fifteen kinds of goods, each in three finishes. OpenCart stores a name escaped for HTML.
create table products as
with kinds (kind_id, kind, category_id, price) as (values
    (1, 'Chef''s knife', 2, 79), (2, 'Paring knife', 2, 29), (3, 'Bread knife', 2, 49),
    (4, 'Skillet 12&quot;', 3, 64), (5, 'Saucepan', 3, 54), (6, 'Dutch oven', 3, 189), (7, 'Wok', 3, 74),
    (8, 'Loaf tin', 4, 19), (9, 'Rolling pin', 4, 24), (10, 'Mixing bowls', 4, 39),
    (11, 'Pour-over kettle', 5, 69), (12, 'Burr grinder', 5, 129), (13, 'Teapot', 5, 44),
    (14, 'Salt &amp; pepper mills', 6, 34), (15, 'Serving board', 6, 42)
),

finishes (finish_id, finish, price_percent) as (values (1, 'classic', 100), (2, 'black', 110), (3, 'copper', 140))

select
    (kind_id - 1) * 3 + finish_id as product_id,
    kind || ', ' || finish as name,
    printf('KW-%03d', product_id) as model,
    category_id,
    price * price_percent as price_cents,
    -- Reward points can buy the things for coffee and tea.
    if(category_id = 5, price * 10, 0) as points,
    -- The most popular can sell nine times as often as the least.
    cast(number_between('popularity', product_id, 10, 30) ** 2 as int) // 10 as weight
from kinds
cross join finishes;

-- A planted fault: orders have product 27, and the catalogue lacks it.
create table listed_products as from products where product_id != 27;

create table oc_product as
select
    product_id,
    model,
    4100 + product_id as sku,
    amount(price_cents) as price,
    product_id * 7 % 40 as quantity,
    points
from listed_products
order by product_id;

create table oc_product_description as
select product_id, 1 as language_id, name from listed_products order by product_id;

-- Every product is also in the parent of its category.
create table oc_product_to_category as
select product_id, unnest([1, category_id]) as category_id from listed_products order by all;

-- A coupon takes off a percentage (P) or a fixed amount (F), and can make the shipping free.
create table oc_coupon (coupon_id, code, type, discount, shipping) as values
    (1, 'WELCOME10', 'P', 10, 0), (2, 'NEWSLETTER', 'F', 5, 0), (3, 'FREESHIP', 'P', 0, 1),
    (4, 'KNIVES20', 'P', 20, 0), (5, 'WOK15', 'F', 15, 0);

-- The last two reduce only the knives, and only the woks.
create table oc_coupon_category (coupon_id, category_id) as values (4, 2);
create table oc_coupon_product (coupon_product_id, coupon_id, product_id) as values (1, 5, 19), (2, 5, 20), (3, 5, 21);
