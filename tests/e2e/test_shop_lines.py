"""Coupons' definitions on their way from a shop to its order lines."""

from decimal import Decimal

from support.loader import CATALOG, Loader
from support.shops import empty_shop

COUPONS = """
create table oc_coupon (coupon_id int primary key, code text, type char(1), discount decimal(15,4), shipping bool);
create table oc_coupon_category (coupon_id int, category_id int, primary key (coupon_id, category_id));
insert into oc_coupon values (1, 'Books', 'P', 50, 0), (2, 'UNSPENT', 'F', 100, 0);
insert into oc_coupon_category values (1, 3);
"""
# The book is in the coupon's category, and so has half off.
BOOK_AND_LAMP = """
create table oc_product_to_category (product_id int, category_id int, primary key (product_id, category_id));
create table product_costs (model varchar(9) primary key, cost decimal(9,2), currency char(3));
insert into oc_product_to_category values (1, 3);
insert into product_costs values ('BOOK', 12, null), ('LAMP', 20, 'GBP');
insert into oc_order (order_id, total, order_status_id, currency_code, date_added)
values (1, 58.5, 5, 'EUR', '2024-03-01');
insert into oc_order_product values (1, 1, 1, 'Book', 'BOOK', 1, 20, 1), (2, 1, 2, 'Lamp', 'LAMP', 1, 40, 8);
insert into oc_order_total (order_id, code, title, value) values (1, 'sub_total', '', 60),
  (1, 'coupon', 'Coupon (BOOKS)', -10), (1, 'tax', 'VAT', 0.5), (1, 'tax', 'VAT', 8), (1, 'total', '', 58.5);
"""


def test_a_database_and_its_backup_give_the_same_coupons(tmp_path, mariadb):
    script = empty_shop() + COUPONS
    (tmp_path / "shop.sql").write_text(script)
    live = Loader(tmp_path, CATALOG["opencart"], url=mariadb.database(script).url())
    backup = Loader(tmp_path, CATALOG["opencart"], path="shop.sql")
    for loader in (live, backup):
        loader.load()
        assert loader.rows("coupon_category") == [(1, 3, 3)]
    assert live.rows("coupon") == backup.rows("coupon")


def test_a_coupon_that_is_edited_or_deleted_leaves_its_orders_as_they_were(ws, mariadb):
    shop = mariadb.database(empty_shop() + COUPONS + BOOK_AND_LAMP)
    ws.configure(sources={"opencart": {"url": shop.url()}, "product_costs": {"url": shop.url()}})
    ws.run()
    lines = "select order_id, model, discount, is_discount_estimated, cost from marts.fct_order_lines order by 1, 2"
    # On that day the ECB quoted GBP 0.85588.
    as_sold = [(1, "BOOK", -10, False, 12), (1, "LAMP", 0, False, Decimal("23.3678"))]
    assert ws.rows(lines) == as_sold
    assert not ws.files_holding("UNSPENT")

    shop.sql("delete from oc_coupon; delete from oc_coupon_category")
    shop.sql("alter table oc_return add model text, add return_status_id int, add return_action_id int")
    shop.sql("insert into oc_return values (1, 1, 0, 1, 1, '2024-04-02', 'book', 3, 1)")
    ws.run()
    assert ws.rows(lines) == as_sold
    assert ws.rows("select month(month_start), rate, taxable_base, tax from marts.vat_return order by 1, 2") == [
        (3, 5, 10, Decimal("0.5")),
        (3, 20, 40, 8),
        (4, 5, -10, Decimal("-0.5")),
    ]
    assert ws.rows("select model, revenue, cost from marts.product_sales where quantity_returned = 1") == [
        ("BOOK", 0, 0)
    ]
    ws.assert_equals_a_fresh_workspace()
