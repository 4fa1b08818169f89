"""Refunds from each of their sources, and what they do to a closed month."""

import sqlite3
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal

from support.shops import empty_shop

from loaders.landing import raw_table
from starloom.domains.shop import loading

TABLES = empty_shop().replace(" engine InnoDB", "").replace("int primary key auto_increment", "integer primary key")
MARCH, MAY = date(2024, 3, 1), date(2024, 5, 1)


def sale(order):
    """An order of 10 March for 119, of which 19 is tax."""
    return f"""
        insert into oc_order (order_id, total, order_status_id, currency_code, date_added)
            values ({order}, 119, 5, 'EUR', '2024-03-10');
        insert into oc_order_product (order_id, product_id, model, quantity, total, tax)
            values ({order}, 7, 'A', 1, 100, 19);
        insert into oc_order_total (order_id, code, title, value)
            values ({order}, 'sub_total', '', 100), ({order}, 'tax', 'VAT', 19), ({order}, 'total', '', 119);
        {status(order, 5, "2024-03-10")}"""


def status(order, number, day):
    return f"""
        update oc_order set order_status_id = {number} where order_id = {order};
        insert into oc_order_history (order_id, order_status_id, date_added) values ({order}, {number}, '{day}');"""


def test_a_refund_counts_on_its_own_day_and_a_closed_month_names_it(ws, monkeypatch):
    def run_on(day, script):
        with closing(sqlite3.connect(ws.folder / "shop.db")) as db:
            db.executescript(script)
        for module in (loading, raw_table):
            monkeypatch.setattr(module, "utc_now", lambda: datetime.fromisoformat(day))
        ws.run()

    shop = {"url": "sqlite:///shop.db"}
    ws.configure(sources={"opencart": shop})
    names = "insert into oc_order_status values (20, 1, 'Teilweise erstattet');"
    run_on("2024-04-10", TABLES + names + "".join(map(sale, range(1, 6))))

    ws.write("refunds.csv", "Order ID;Date;Amount\n2;20.05.2024;59,50\n4;21.05.2024;11,90\n9;21.05.2024;5,00\n")
    shop["refunds"] = {2: {"2024-05-22": "59.50"}, 5: {"2024-05-23": "200"}}
    ws.configure(sources={"opencart": shop, "refunds": {"path": "refunds.csv"}})
    changes = [(1, 11), (2, 11), (3, 20), (4, 7)]
    run_on("2024-05-25", "".join(status(order, number, "2024-05-19") for order, number in changes))

    assert ws.rows(
        "select order_id, day(entry_date), refund_basis, net_sales, tax from marts.fct_sales_ledger"
        " where entry_type != 'sale' order by 1"
    ) == [
        (1, 19, "status", -100, -19),
        (2, 20, "stated", -50, Decimal("-9.5")),
        (4, 21, "stated", -10, Decimal("-1.9")),
        (5, 23, "stated", -100, -19),
    ]
    assert ws.rows(
        "select source, record, code from audit.problems where code similar to '.*(refund|remainder).*' order by 2"
    ) == [
        ("opencart", "3", "refund_amount_unknown"),
        ("opencart", "4", "cancelled_order_has_a_remainder"),
        ("opencart", "5", "refunds_exceed_order"),
        ("refunds", "9", "refund_of_no_order"),
    ]
    assert ws.rows(
        "select month_start, net_sales_at_close, net_sales, tax_at_close, tax, revenue_at_close, revenue"
        " from marts.monthly_close order by 1"
    ) == [
        (MARCH, 500, 500, 95, 95, 595, Decimal("285.6")),
        (MAY, None, -260, None, Decimal("-49.4"), None, 0),
    ]
    assert ws.rows("select order_id, what_happened, difference from marts.fct_order_changes order by 1, seen_at") == [
        (1, "refunded", -119),
        (2, "partly refunded", Decimal("-59.5")),
        (4, "partly refunded", Decimal("-11.9")),
        (5, "refunded", -119),
    ]
