-- The products and currencies of the demo's shop.

-- Fifteen kinds of goods, each in three finishes. OpenCart stores a name escaped for HTML.
create table products as
with kinds (kind_id, kind, category_id, dollars) as (values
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
    dollars * price_percent as price_cents,
    -- The most popular can sell nine times as often as the least.
    cast(number_between('popularity', product_id, 10, 30) ** 2 as int) // 10 as weight
from kinds
cross join finishes;

-- A planted fault: orders have product 27, and the catalogue lacks it.
create table listed_products as from products where product_id != 27;

create table oc_product as
select product_id, model, 4100 + product_id as sku, amount(price_cents) as price, product_id * 7 % 40 as quantity
from listed_products
order by product_id;

create table oc_product_description as
select product_id, 1 as language_id, name from listed_products order by product_id;

-- Every product is also in the parent of its category.
create table oc_product_to_category as
select product_id, unnest([1, category_id]) as category_id from listed_products order by all;

-- The shop's own rates against the dollar, set once and never updated.
create table oc_currency (currency_id, code, value) as values
    (1, 'USD', 1), (2, 'EUR', 0.92), (3, 'GBP', 0.79), (4, 'CHF', 0.88),
    (5, 'SEK', 10.4), (6, 'PLN', 4.0), (7, 'UAH', 38.5);
