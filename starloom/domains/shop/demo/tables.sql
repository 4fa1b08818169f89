-- The tables of the demo's kitchenware shop, and what is in them before the first order. For SQLite and MariaDB.

create table oc_order (
    order_id int primary key not null,
    store_id int not null,
    customer_id int not null,
    email varchar(96) not null,
    payment_country varchar(128) not null,
    payment_method varchar(128) not null,
    shipping_country varchar(128) not null,
    shipping_method varchar(128) not null,
    total decimal(15,4) not null,
    order_status_id int not null,
    currency_code varchar(3) not null,
    currency_value decimal(15,8) not null,
    date_added datetime not null,
    date_modified datetime not null,
    ip varchar(40) not null,
    payment_code varchar(128) not null,
    invoice_prefix varchar(26) not null,
    invoice_no int not null
);

create table oc_order_product (
    order_product_id int primary key not null,
    order_id int not null,
    product_id int not null,
    name varchar(255) not null,
    model varchar(64) not null,
    quantity int not null,
    price decimal(15,4) not null,
    total decimal(15,4) not null,
    tax decimal(15,4) not null
);

create table oc_order_total (
    order_total_id int primary key not null,
    order_id int not null,
    code varchar(32) not null,
    value decimal(15,4) not null,
    title varchar(255) not null
);

create table oc_order_history (
    order_history_id int primary key not null,
    order_id int not null,
    order_status_id int not null,
    date_added datetime not null
);

create table oc_return (
    return_id int primary key not null,
    order_id int not null,
    product_id int not null,
    quantity int not null,
    return_reason_id int not null,
    date_added datetime not null
);

-- The last two statuses are the shop's own. One says what it means, and one does not.
create table oc_order_status (
    order_status_id int, language_id int, name varchar(255), primary key (order_status_id, language_id)
);
insert into oc_order_status values
    (1, 1, 'Pending'), (2, 1, 'Processing'), (3, 1, 'Shipped'), (5, 1, 'Complete'),
    (7, 1, 'Canceled'), (10, 1, 'Failed'), (11, 1, 'Refunded'), (16, 1, 'Voided'),
    (17, 1, 'Cancelled by customer'), (18, 1, 'With the engraver');

create table oc_return_reason (
    return_reason_id int, language_id int, name varchar(255), primary key (return_reason_id, language_id)
);
insert into oc_return_reason values (1, 1, 'Arrived damaged'), (2, 1, 'Wrong item'), (3, 1, 'Changed their mind');

-- Fifteen kinds of goods, each in three finishes. OpenCart stores a name escaped for HTML.
create table oc_product_description (
    product_id int, language_id int, name varchar(255), primary key (product_id, language_id)
);
insert into oc_product_description values
    (1, 1, 'Chef''s knife, classic'), (2, 1, 'Chef''s knife, black'), (3, 1, 'Chef''s knife, copper'),
    (4, 1, 'Paring knife, classic'), (5, 1, 'Paring knife, black'), (6, 1, 'Paring knife, copper'),
    (7, 1, 'Bread knife, classic'), (8, 1, 'Bread knife, black'), (9, 1, 'Bread knife, copper'),
    (10, 1, 'Skillet 12&quot;, classic'), (11, 1, 'Skillet 12&quot;, black'), (12, 1, 'Skillet 12&quot;, copper'),
    (13, 1, 'Saucepan, classic'), (14, 1, 'Saucepan, black'), (15, 1, 'Saucepan, copper'),
    (16, 1, 'Dutch oven, classic'), (17, 1, 'Dutch oven, black'), (18, 1, 'Dutch oven, copper'),
    (19, 1, 'Wok, classic'), (20, 1, 'Wok, black'), (21, 1, 'Wok, copper'),
    (22, 1, 'Loaf tin, classic'), (23, 1, 'Loaf tin, black'), (24, 1, 'Loaf tin, copper'),
    (25, 1, 'Rolling pin, classic'), (26, 1, 'Rolling pin, black'), (27, 1, 'Rolling pin, copper'),
    (28, 1, 'Mixing bowls, classic'), (29, 1, 'Mixing bowls, black'), (30, 1, 'Mixing bowls, copper'),
    (31, 1, 'Pour-over kettle, classic'), (32, 1, 'Pour-over kettle, black'), (33, 1, 'Pour-over kettle, copper'),
    (34, 1, 'Burr grinder, classic'), (35, 1, 'Burr grinder, black'), (36, 1, 'Burr grinder, copper'),
    (37, 1, 'Teapot, classic'), (38, 1, 'Teapot, black'), (39, 1, 'Teapot, copper'),
    (40, 1, 'Salt &amp; pepper mills, classic'), (41, 1, 'Salt &amp; pepper mills, black'),
    (42, 1, 'Salt &amp; pepper mills, copper'),
    (43, 1, 'Serving board, classic'), (44, 1, 'Serving board, black'), (45, 1, 'Serving board, copper');

create table oc_category_description (
    category_id int, language_id int, name varchar(255), primary key (category_id, language_id)
);
insert into oc_category_description values
    (1, 1, 'Kitchen'), (2, 1, 'Knives'), (3, 1, 'Pots &amp; pans'),
    (4, 1, 'Baking'), (5, 1, 'Coffee &amp; tea'), (6, 1, 'Table');

create table oc_product (
    product_id int primary key, model varchar(64), sku varchar(64), price decimal(15,4), quantity int
);
insert into oc_product values
    (1, 'KW-001', '4101', 79.00, 7), (2, 'KW-002', '4102', 86.90, 14), (3, 'KW-003', '4103', 110.60, 21),
    (4, 'KW-004', '4104', 29.00, 28), (5, 'KW-005', '4105', 31.90, 35), (6, 'KW-006', '4106', 40.60, 2),
    (7, 'KW-007', '4107', 49.00, 9), (8, 'KW-008', '4108', 53.90, 16), (9, 'KW-009', '4109', 68.60, 23),
    (10, 'KW-010', '4110', 64.00, 30), (11, 'KW-011', '4111', 70.40, 37), (12, 'KW-012', '4112', 89.60, 4),
    (13, 'KW-013', '4113', 54.00, 11), (14, 'KW-014', '4114', 59.40, 18), (15, 'KW-015', '4115', 75.60, 25),
    (16, 'KW-016', '4116', 189.00, 32), (17, 'KW-017', '4117', 207.90, 39), (18, 'KW-018', '4118', 264.60, 6),
    (19, 'KW-019', '4119', 74.00, 13), (20, 'KW-020', '4120', 81.40, 20), (21, 'KW-021', '4121', 103.60, 27),
    (22, 'KW-022', '4122', 19.00, 34), (23, 'KW-023', '4123', 20.90, 1), (24, 'KW-024', '4124', 26.60, 8),
    (25, 'KW-025', '4125', 24.00, 15), (26, 'KW-026', '4126', 26.40, 22), (27, 'KW-027', '4127', 33.60, 29),
    (28, 'KW-028', '4128', 39.00, 36), (29, 'KW-029', '4129', 42.90, 3), (30, 'KW-030', '4130', 54.60, 10),
    (31, 'KW-031', '4131', 69.00, 17), (32, 'KW-032', '4132', 75.90, 24), (33, 'KW-033', '4133', 96.60, 31),
    (34, 'KW-034', '4134', 129.00, 38), (35, 'KW-035', '4135', 141.90, 5), (36, 'KW-036', '4136', 180.60, 12),
    (37, 'KW-037', '4137', 44.00, 19), (38, 'KW-038', '4138', 48.40, 26), (39, 'KW-039', '4139', 61.60, 33),
    (40, 'KW-040', '4140', 34.00, 0), (41, 'KW-041', '4141', 37.40, 7), (42, 'KW-042', '4142', 47.60, 14),
    (43, 'KW-043', '4143', 42.00, 21), (44, 'KW-044', '4144', 46.20, 28), (45, 'KW-045', '4145', 58.80, 35);

-- The first category is the parent of the others, and every product is in it too.
create table oc_category (category_id int primary key, parent_id int);
insert into oc_category values (1, 0), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1);

create table oc_product_to_category (product_id int, category_id int, primary key (product_id, category_id));
insert into oc_product_to_category
select product_id, category_id from oc_product cross join oc_category
where category_id = 1 or category_id = case
    when product_id <= 9 then 2 when product_id <= 21 then 3 when product_id <= 30 then 4 when product_id <= 39 then 5
    else 6
end
order by product_id, category_id;

-- The shop's own rates against the dollar, set once and never updated.
create table oc_currency (currency_id int primary key, code varchar(3), value decimal(15,8));
insert into oc_currency values
    (1, 'USD', 1), (2, 'EUR', 0.92), (3, 'GBP', 0.79), (4, 'CHF', 0.88),
    (5, 'SEK', 10.4), (6, 'PLN', 4.0), (7, 'UAH', 38.5);

create table oc_store (store_id int primary key, name varchar(64));
insert into oc_store values (1, 'Outlet');

create table oc_language (language_id int primary key, code varchar(5));
insert into oc_language values (1, 'en-gb');

create table oc_setting (setting_id int primary key, store_id int, `key` varchar(128), value text);
insert into oc_setting values
    (1, 0, 'config_admin_language', 'en-gb'),
    (2, 0, 'config_complete_status', '["5","3"]'),
    (3, 0, 'config_mail_smtp_password', 'never-copied'),
    (4, 0, 'config_void_status_id', '16');
