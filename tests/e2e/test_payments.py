"""Who has paid: the shop's orders against the bank's transactions."""

import re
import sqlite3
from contextlib import closing
from decimal import Decimal

from support.statements import Entry, camt, mt940

from starloom.common.progress import Progress
from starloom.setup.remove import plan_removal, remove_source
from starloom.workspace.folder import Workspace

SHOP, BANK = {"opencart": {"url": "sqlite:///shop.db"}}, {"bank": {"path": "bank/*"}}
# The id, the total, the day of June 2025, the currency, and the number after the invoice prefix INV-2025-.
ORDERS = [
    *[(7, 50, 1, "EUR", 0), (2025, 50, 1, "EUR", 0), (1001, 250, 1, "EUR", 7), (1002, 100, 1, "EUR", 0)],
    *[(1003, 30, 1, "EUR", 0), (1004, 30, 1, "EUR", 0), (1005, 60, 1, "USD", 0), (1006, 60, 9, "EUR", 0)],
    *[(1007, 20, 1, "EUR", 0), (1008, 25, 1, "EUR", 0), (1009, 80, 1, "EUR", 0), (1010, 15, 1, "EUR", 0)],
]
JUNE = [
    Entry(1, 250, "Invoice inv-2025-7 of 1.6.2025"),
    Entry(2, 60, "Order 1002, first part"),
    Entry(2, 30, "1003 or 1004"),
    Entry(2, 60, "1005, in the wrong currency"),
    Entry(2, 60, "1006, too early"),
    Entry(2, -50, "our own invoice 7"),
    Entry(3, 50, "no number, or 910045"),
    Entry(3, 80, "order 1009"),
    Entry(4, -80, "order 1009 taken back"),
]
JULY = [Entry(31, 146, [(20, "order 1007"), (26, "order 1008"), (100, "rent")]), Entry(32, 55, "1002 and 1010")]


def change_shop(ws, script):
    with closing(sqlite3.connect(ws.folder / "shop.db")) as shop:
        shop.executescript(script)


def write_shop(ws, orders):
    rows = ", ".join(
        f"({key}, {total}, '{Entry(day, 0).booking_date} 10:00:00', '{currency}', {invoice})"
        for key, total, day, currency, invoice in orders
    )
    change_shop(
        ws,
        f"""create table oc_order (
            order_id integer primary key, total decimal(15, 4), date_added datetime, currency_code text, invoice_no int,
            invoice_prefix text default 'INV-2025-', payment_code text default 'bank_transfer', store_id int default 0,
            order_status_id int default 1, currency_value decimal(15, 8) default 1, customer_id int default 1,
            email text, payment_country text, shipping_country text, payment_method text, shipping_method text,
            date_modified datetime);
        insert into oc_order (order_id, total, date_added, currency_code, invoice_no) values {rows}""",
    )


def test_payments_follow_the_bank_and_the_shop_and_go_with_the_bank(ws):
    write_shop(ws, ORDERS)
    ws.write("bank/june.sta", mt940(0, JUNE).replace("D80,00", "RC80,00"))
    ws.write("bank/july.xml", camt(sum(entry.amount for entry in JUNE), JULY))
    ws.configure(sources=SHOP | BANK)
    ws.run()
    payments = (
        "select order_id, amount, matched_by, payment_status from marts.fct_order_payments order by 1, booking_date"
    )
    assert ws.rows(payments) == [
        (1001, 250, "invoice number", "paid in full"),
        (1002, 60, "order number", "part payment"),
        (1002, 40, "order number", "paid in full"),
        (1007, 20, "order number", "paid in full"),
        (1008, 26, "order number", "overpayment"),
        (1009, 80, "order number", "paid in full"),
        (1009, -80, "order number", "reversal"),
        (1010, 15, "order number", "paid in full"),
    ]
    unpaid = "select order_id, amount_open, days_open from marts.unpaid_orders order by 1"
    assert ws.rows(unpaid) == [
        *[(7, 50, 31), (1003, 30, 31), (1004, 30, 31), (1005, 60, 31), (1006, 60, 23), (1009, 80, 31), (2025, 50, 31)]
    ]
    assert ws.problems("bank") == [("30.00 EUR on 2025-06-02", "fits several orders")]

    change_shop(ws, "update oc_order set total = total + 0.5 where order_id in (1001, 1004)")
    ws.run()
    assert ws.rows(unpaid)[1:3] == [(1001, Decimal("0.5"), 31), (1004, Decimal("30.5"), 31)]
    assert ws.problems("bank") == []

    removal = plan_removal(Workspace(ws.folder), "bank", Progress())
    assert {"marts.fct_order_payments", "marts.unpaid_orders"} <= set(removal.erased)
    remove_source(removal, Progress())
    ws.run()
    assert ws.rows("from duckdb_tables() where regexp_matches(table_name, 'bank|payment|unpaid')") == []
    assert ws.files_holding("first part", "june.sta") == []


def test_stray_numbers_pay_no_order_and_reversals_find_theirs(ws):
    old = [(key, due, -700, "EUR", 0) for key, due in {1: 9, 2: 9, 12: 49, 50: 50}.items()]
    dues = {1010: 60, 2001: 49, 2002: 100, 2003: 80, 2004: 35, 2005: 40, 2008: 90, 2011: 7, 2012: 7, 2025: 120}
    write_shop(ws, [*old, (900, 10, -60, "EUR", 0), *((key, due, 1, "EUR", 0) for key, due in dues.items())])
    entries = [
        Entry(1, 50, "Anzahlung 50 EUR Bestellung 2002"),
        Entry(2, 49, "Bestellung 2001 vom 12. Juni"),
        Entry(2, 40, "Order 2003 part 1 of 2"),
        Entry(2, 110, "Miete Juni 2025"),
        Entry(2, 500, "Einlage Ring 7a 1010 Wien"),
        *[Entry(3, 75, "2004 and 2005"), Entry(4, -75, "2004 and 2005"), Entry(5, 75, "again 2004 and 2005")],
        *[Entry(5, 90, "Order 2008"), Entry(6, -90, "Storno")],
        *[Entry(6, 7, "Order 2011"), Entry(6, 7, "Order 2012"), Entry(7, -7, "Storno")],
    ]
    ws.write("bank/june.sta", re.sub(r"D(\d+,00N)", r"RC\1", mt940(0, entries)))
    ws.write("bank/savings.sta", mt940(0, [Entry(-90, 1, "interest"), Entry(60, 1, "interest")], "savings"))
    ws.configure(sources=SHOP | BANK)
    ws.run()
    assert ws.rows("select order_id, amount from marts.fct_order_payments order by 1, booking_date") == [
        *[(2001, 49), (2002, 50), (2003, 40), (2004, 35), (2004, -35), (2004, 35), (2005, 40), (2005, -40), (2005, 40)],
        *[(2008, 90), (2008, -90), (2011, 7), (2012, 7)],
    ]
    assert ws.rows("select order_id, amount_open, days_open from marts.unpaid_orders order by 1") == [
        *[(1010, 60, 6), (2002, 50, 6), (2003, 40, 6), (2008, 90, 6), (2025, 120, 6)]
    ]
    assert ws.problems("bank") == [("-7.00 EUR on 2025-06-07", "unclear reversal")]
    assert ws.rows("select amount, description, likely_orders from marts.unmatched_money order by 1") == [
        *[(1, "interest", None), (1, "interest", None), (110, "Miete Juni 2025", "2025")],
        (500, "Einlage Ring 7a 1010 Wien", "1010"),
    ]
