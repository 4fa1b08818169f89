from datetime import date
from decimal import Decimal

import duckdb
import pytest
from support.loader import CATALOG, Loader
from support.mariadb import PASSWORD
from support.shops import empty_shop

from loaders.errors import SettingError

# On Friday 2024-03-01 the ECB quoted USD 1.0813 and GBP 0.85588.
CONTENT = """
insert into {p}language values (2, 'de'), (3, 'en');
insert into {p}order_status values (3, 2, 'Versandt'), (3, 3, 'Shipped'), (1, 3, 'Pending');
insert into {p}currency values (1, 'GBP', 0.5);
insert into {p}setting (`key`, value) values ('config_encryption', 'PERSONAL'), ('{language}', 'de'), {complete};
insert into `{p}order` (order_id, firstname, email, total, order_status_id, currency_code, currency_value, date_added)
values
  (1, 'PERSONAL', 'PERSONAL@example.com', 100, 3, 'USD', 1, '2024-03-03 23:59:59'),
  (2, 'PERSONAL', 'personal@example.com ', 100, 1, 'GBP', 0, '2024-03-01'),
  (3, 'PERSONAL', '', 100, 0, 'EUR', 0.9, '2024-03-01'),
  (4, 'PERSONAL', '', 8000000, 1, 'VND', 23000, '2024-03-01'),
  (5, 'PERSONAL', '', 10, 7, 'EUR', 1, '0000-00-00');
insert into {p}order_product (order_id, product_id, name, quantity, total, tax) values
  (1, 7, 'Screen 30&quot;', 2, 90, 4.5), (1, 8, 'Cable', 1, 30, 3), (3, 7, 'Screen', 1, 100, 0),
  (404, 7, 'Screen', 1, 1, 0);
insert into {p}order_total (order_id, code, title, value) values
  (1, 'sub_total', '', 120), (1, 'coupon', 'Coupon (sun)', -12), (1, 'shipping', '', 5), (1, 'tax', '', 12),
  (1, 'voucher', 'PERSONAL', -15), (1, 'credit', '', -10), (1, 'total', '', 100);
"""
VERSIONS = {
    "1.5": ("", "MyISAM", "config_admin_language", "('config_complete_status_id', '3')"),
    "2.0": ("oc_", "MyISAM", "config_admin_language", "('config_complete_status', 'a:1:{i:0;s:1:\"3\";}')"),
    "4.1": ("Shop4_", "InnoDB", "config_language_admin", "('config_complete_status', '[\"5\",\"3\"]')"),
}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_shop_of_each_generation(ws, mariadb, version):
    prefix, engine, language, complete = VERSIONS[version]
    shop = mariadb.database(empty_shop(prefix, engine) + CONTENT.format(p=prefix, language=language, complete=complete))
    if version == "2.0":
        # Extensions widen columns, and the marts' contracts follow them.
        shop.sql("alter table oc_order_product modify quantity decimal(15,4), modify product_id bigint unsigned")
    shop.sql(f"create table {prefix}paypal_order (order_id int primary key, total int)")
    ws.configure(sources={"opencart": {"url": shop.url()}})
    ws.run()

    assert ws.rows(
        "select order_id, order_status, status_class, eur_rate_date, total_eur, revenue_eur, is_first_order"
        " from marts.fct_orders order by 1"
    ) == [
        (1, "Versandt", "complete", date(2024, 3, 1), Decimal("92.4813"), Decimal("115.6016"), False),
        (2, "Pending", "open", date(2024, 3, 1), Decimal("58.4194"), Decimal("58.4194"), True),
        (4, "Pending", "open", None, None, None, True),
        (5, "Canceled", "cancelled", None, 10, 0, True),
    ]
    assert ws.rows("select order_id, total_charged, total_eur from marts.fct_unconfirmed_orders") == [(3, 90, 90)]
    [parts] = ws.rows(
        "select goods_eur, discount_eur, shipping_eur, tax_eur, other_eur from marts.fct_orders where order_id = 1"
    )
    assert parts == pytest.approx([part / Decimal("1.0813") for part in (120, -12, 5, 12, -25)], abs=Decimal("0.0001"))
    assert sum(parts) == Decimal("92.4813")
    assert ws.rows("select product_name, net_eur, tax_eur, discount_eur from marts.fct_order_lines order by 2") == [
        ("Cable", Decimal("27.7444"), Decimal("2.7744"), Decimal("-2.7745")),
        ('Screen 30"', Decimal("83.2331"), Decimal("8.3233"), Decimal("-8.3233")),
    ]
    assert {("4", "no exchange rate"), ("4", "unknown order"), ("5", "no date")} < set(ws.problems("opencart"))

    assert ws.rows("select coupon_code, orders, discount from marts.coupon_sales") == [("SUN", 1, Decimal("-11.0978"))]
    assert "dim_cars" not in str(ws.marts())
    with duckdb.connect(ws.folder / "warehouse.duckdb", read_only=True) as db:
        tables = "select schema_name, table_name from duckdb_tables() where table_name != 'rates__ecb'"
        for schema, name in db.sql(tables).fetchall():
            assert "personal" not in str(db.sql(f"from {schema}.{name}").fetchall()).lower(), name
    for path in (path for path in ws.folder.rglob("*") if path.is_file() and path.name != "starloom.yml"):
        assert PASSWORD[:4].encode() not in path.read_bytes(), path


def test_a_shop_where_only_the_order_table_can_be_read_and_settings_change_its_figures(ws, mariadb):
    shop = mariadb.database(
        empty_shop() + "insert into oc_order (order_id, total, order_status_id, currency_code, date_added) values"
        " (1, 100, 5, 'USD', '2024-03-01'), (2, 50, 17, 'VND', '2024-03-01')"
    )
    shop.sql(f"grant select on oc_order to orders_only@'127.0.0.1' identified by '{PASSWORD}'")
    figures = "select status_class, eur_rate_origin, total_eur from marts.fct_orders order by order_id"
    ws.configure(sources={"opencart": {"url": shop.url("orders_only")}})
    ws.run()
    assert ws.rows(figures) == [("complete", "ecb", Decimal("92.4813")), ("open", None, None)]
    problems = [("17", "unclear status"), ("2", "no exchange rate"), ("order_total", "table missing")]
    assert ws.problems("opencart") == problems
    parts = "select goods, discount, shipping, tax, other, revenue from marts.fct_orders where order_id = 1"
    assert ws.rows(parts) == [(None, None, None, None, Decimal("92.4813"), Decimal("92.4813"))]

    ws.write("rates.csv", "Date;Currency;Units per EUR\n29.02.2024;vnd;25.000,0\n")
    opencart = {"url": shop.url("orders_only"), "status_classes": {17: "cancelled"}}
    ws.configure(sources={"opencart": opencart, "rates": {"fixed": {"usd": 0.92}, "path": "rates.csv"}})
    ws.run()
    assert ws.rows(figures) == [("complete", "fixed", 92), ("cancelled", "file", Decimal("0.002"))]

    ws.configure(sources={"opencart": {"url": shop.url("orders_only")}})
    ws.run()
    assert ws.rows(figures) == [("complete", "ecb", Decimal("92.4813")), ("open", None, None)]


def test_two_shops_in_one_database_need_a_prefix(mariadb, tmp_path):
    database = mariadb.database(empty_shop("old_") + empty_shop("new_") + "insert into new_order (order_id) values (1)")
    with pytest.raises(SettingError, match=r"'new_', 'old_'.*prefix"):
        Loader(tmp_path, CATALOG["opencart"], url=database.url()).load()
    assert Loader(tmp_path, CATALOG["opencart"], url=database.url(), prefix="new_").load().succeeded == 1


def test_contacts_are_copied_only_while_they_are_asked_for(ws, mariadb):
    shop = mariadb.database(
        empty_shop(details=False) + "alter table oc_order add lastname text;"
        "insert into oc_order (order_id, customer_id, firstname, lastname, email, total, order_status_id,"
        " currency_code, date_added) values (1, 7, 'Old', 'Name', 'old@example.com', 5, 5, 'EUR', '2024-03-01'),"
        " (2, 7, 'A &amp; B', 'Qwertzuiop', 'qwertzuiop@example.com', 5, 5, 'EUR', '2024-03-02')"
    )
    who = "select name, email from marts.dim_shop_customers"
    ws.configure(sources={"opencart": {"url": shop.url(), "contacts": True}})
    ws.run()
    assert ws.rows(who) == [("A & B Qwertzuiop", "qwertzuiop@example.com")] and ws.files_holding("wertzuiop")
    ws.configure(sources={"opencart": {"url": shop.url()}})
    ws.run()
    assert ws.rows(who) == [(None, None)] and ws.files_holding("wertzuiop") == []
