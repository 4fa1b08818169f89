-- The tables of the demo's kitchenware shops, and the rows that both have. For SQLite and MariaDB.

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
    date_added datetime not null,
    model varchar(64) not null,
    return_status_id int not null,
    return_action_id int not null,
    date_modified datetime not null
);

create table oc_return_history (
    return_history_id int primary key, return_id int, return_status_id int, date_added datetime
);

create table oc_order_voucher (order_voucher_id int primary key, order_id int, amount decimal(15,4));

create table oc_customer_transaction (
    customer_transaction_id int primary key, customer_id int, order_id int, amount decimal(15,4), date_added datetime
);

create table oc_coupon (
    coupon_id int primary key, code varchar(20), type char(1), discount decimal(15,4), shipping int
);
create table oc_coupon_product (coupon_product_id int primary key, coupon_id int, product_id int);
create table oc_coupon_category (coupon_id int, category_id int, primary key (coupon_id, category_id));

create table oc_tax_rate (tax_rate_id int primary key, name varchar(32), rate decimal(15,4), type char(1));

create table oc_order_status (
    order_status_id int, language_id int, name varchar(255), primary key (order_status_id, language_id)
);
insert into oc_order_status values
    (1, 1, 'Pending'), (2, 1, 'Processing'), (3, 1, 'Shipped'), (5, 1, 'Complete'),
    (7, 1, 'Canceled'), (10, 1, 'Failed'), (11, 1, 'Refunded'), (16, 1, 'Voided');

create table oc_return_reason (
    return_reason_id int, language_id int, name varchar(255), primary key (return_reason_id, language_id)
);
insert into oc_return_reason values (1, 1, 'Arrived damaged'), (2, 1, 'Wrong item'), (3, 1, 'Changed their mind');

create table oc_return_status (
    return_status_id int, language_id int, name varchar(32), primary key (return_status_id, language_id)
);
insert into oc_return_status values (1, 1, 'Pending'), (2, 1, 'Awaiting Products'), (3, 1, 'Complete');

create table oc_return_action (
    return_action_id int, language_id int, name varchar(64), primary key (return_action_id, language_id)
);
insert into oc_return_action values (1, 1, 'Refunded'), (2, 1, 'Credit Issued'), (3, 1, 'Replacement Sent');

create table oc_product_description (
    product_id int, language_id int, name varchar(255), primary key (product_id, language_id)
);

create table oc_category_description (
    category_id int, language_id int, name varchar(255), primary key (category_id, language_id)
);
insert into oc_category_description values
    (1, 1, 'Kitchen'), (2, 1, 'Knives'), (3, 1, 'Pots &amp; pans'),
    (4, 1, 'Baking'), (5, 1, 'Coffee &amp; tea'), (6, 1, 'Table');

create table oc_product (
    product_id int primary key, model varchar(64), sku varchar(64), price decimal(15,4), quantity int, points int
);

-- The first category is the parent of the others.
create table oc_category (category_id int primary key, parent_id int);
insert into oc_category values (1, 0), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1);

create table oc_product_to_category (product_id int, category_id int, primary key (product_id, category_id));

create table oc_currency (currency_id int primary key, code varchar(3), value decimal(15,8), decimal_place char(1));

create table oc_store (store_id int primary key, name varchar(64));

create table oc_language (language_id int primary key, code varchar(5));
insert into oc_language values (1, 'en-gb');

create table oc_setting (setting_id int primary key, store_id int, `key` varchar(128), value text);
insert into oc_setting values
    (1, 0, 'config_admin_language', 'en-gb'),
    (2, 0, 'config_complete_status', '["5","3"]'),
    (3, 0, 'config_mail_smtp_password', 'never-copied'),
    (4, 0, 'config_void_status_id', '16');
