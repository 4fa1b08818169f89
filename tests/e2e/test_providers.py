"""From an order, through PayPal or Stripe, to the bank and the journal."""

import sqlite3
from contextlib import closing
from datetime import date
from decimal import Decimal

import pytest
from support.statements import Entry, camt
from support.workspace import Driver

from starloom.common.progress import Progress
from starloom.setup.remove import plan_removal, remove_source
from starloom.workspace.folder import Workspace

SOURCES = {"paypal": {"path": "paypal/*"}, "stripe": {"path": "stripe/*"}, "bank": {"path": "bank/*"}}
SHOPS = {"opencart": {"url": "sqlite:///de.db"}, "uk": {"kind": "opencart", "url": "sqlite:///uk.db"}}
# The id, the total, the payment code and the status, of which 7 is Canceled and 0 unconfirmed. All are of 2 June 2025.
ORDERS = {
    "de": "(1, 100, 'paypal', 5), (2, 60, 'paypal', 5), (3, 200, 'stripe', 5), (4, 40, 'stripe', 5),"
    " (5, 80, 'bank_transfer', 1), (6, 30, 'bank_transfer', 7), (7, 25, 'bank_transfer', 7)",
    "uk": "(1, 70, 'paypal', 5), (2, 60, 'paypal', 5), (8, 11, 'stripe', 0)",
}
PAYPAL = "Date,Description,Currency,Gross,Fee,Net,Balance,Transaction ID,Invoice ID,Reference Txn ID\n"
PAID = "2025-06-02,Website Payment,EUR,100,-4,96,96,P1,1 - Secret Buyer,\n"
FITS_TWO_SHOPS = "2025-06-02,Website Payment,EUR,60,-2,58,154,P2,2,\n"
WITHDRAWN = "2025-06-04,General Withdrawal,EUR,-150,0,-150,4,P3,,\n"
REFUNDED = "2025-06-20,Payment Refund,EUR,-30,0,-30,-26,P4,1,P1\n"
STRIPE = """id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Description
txn_1,charge,ch_1,200,3,197,eur,2025-06-02 08:00,Order 3 of secret@example.test
txn_2,charge,ch_2,40,1,39,eur,2025-06-02 09:00,Workshop
txn_3,payout,po_1,-236,0,-236,eur,2025-06-04 01:00,
txn_4,adjustment,du_1,-200,15,-215,eur,2025-06-10 08:00,Chargeback withdrawal for ch_1
txn_5,charge,ch_3,10,1,8,eur,2025-06-11 08:00,
txn_6,refund,ch_0,-9,0,-9,eur,2025-06-11 09:00,
txn_7,charge,ch_4,11,0,11,eur,2025-06-11 10:00,Order 8
"""
CHARGEBACK_WON = "txn_8,adjustment,du_1,200,0,200,eur,2025-08-01 08:00,Chargeback reversal for ch_1\n"
BANK = [
    *[Entry(3, 75, "order 5"), Entry(3, 30, "order 6"), Entry(3, 25, "order 7"), Entry(5, 150, "PayPal Europe")],
    *[Entry(9, -25, "refund of order 7"), Entry(20, -500, "rent")],
]
CHARGES = '<Chrgs><Rcrd><Amt Ccy="EUR">5</Amt><ChrgInclInd>true</ChrgInclInd></Rcrd></Chrgs><NtryDtls>'
BALANCES = "select account, sum(debit - credit) from marts.fct_journal group by 1 having sum(debit - credit) != 0"


def write_shop(ws, name, time):
    with closing(sqlite3.connect(ws.folder / f"{name}.db")) as shop:
        shop.executescript(f"""
            create table oc_order (
                order_id integer primary key, total decimal(15, 4), payment_code text, order_status_id int,
                date_added datetime default '2025-06-02 {time}', store_id int default 0,
                currency_code text default 'EUR', currency_value decimal(15, 8) default 1, customer_id int default 1,
                email text, payment_country text, shipping_country text, payment_method text, shipping_method text,
                date_modified datetime);
            insert into oc_order (order_id, total, payment_code, order_status_id) values {ORDERS[name]};
            create table oc_order_total (
                order_total_id integer primary key, order_id int, code text, title text, value decimal(15, 4));
            insert into oc_order_total (order_id, code, value)
            select order_id, code, total from oc_order, (select 'sub_total' as code union select 'total')""")


def marts(ws):
    return {name for (name,) in ws.rows("select table_name from duckdb_tables() where schema_name = 'marts'")}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    ws = Driver(tmp_path_factory.mktemp("built"), sources=SHOPS | SOURCES, accounts={"bank": "0120"})
    write_shop(ws, "de", "09:00:00")
    write_shop(ws, "uk", "10:00:00")
    ws.write("paypal/a.csv", PAYPAL + PAID + FITS_TWO_SHOPS)
    ws.write("paypal/b.csv", PAYPAL + WITHDRAWN + FITS_TWO_SHOPS)
    ws.write("stripe/a.csv", STRIPE)
    ws.write("bank/june.xml", camt(0, BANK).replace("<NtryDtls>", CHARGES, 1))
    ws.write("models/mine.sql", "select count(*) as orders from {{ ref('fct_orders') }}")
    ws.run()
    return ws


def test_each_transaction_counts_once_with_its_order(built):
    assert built.rows(
        "select transaction_id, kind, shop, order_id from marts.fct_provider_transactions order by 1"
    ) == [
        *[("P1", "payment", "opencart", 1), ("P2", "payment", None, None), ("P3", "payout", None, None)],
        *[("txn_1", "payment", "opencart", 3), ("txn_2", "payment", None, None), ("txn_3", "payout", None, None)],
        *[("txn_4", "refund", "opencart", 3), ("txn_6", "refund", None, None), ("txn_7", "payment", "uk", 8)],
    ]
    assert built.rows("select transaction_id, arrived_on, payout_status from marts.fct_payouts order by 1") == [
        ("P3", date(2025, 6, 5), "arrived"),
        ("txn_3", None, "missing"),
    ]
    assert built.files_holding("Secret Buyer", "a.csv") == built.files_holding("secret@example", "a.csv") == []


def test_what_is_open_or_unclear_is_listed(built):
    assert built.rows("select shop, order_id, paid_by from marts.unpaid_orders order by all") == [
        *[("opencart", 2, "paypal"), ("opencart", 4, "stripe"), ("uk", 1, "paypal"), ("uk", 2, "paypal")]
    ]
    assert built.rows("select amount, likely_orders from marts.unmatched_money order by 1") == [
        (40, "opencart 4"),
        (60, "opencart 2, uk 2"),
    ]
    assert built.problems("paypal") == [("P2", "fits several orders")]
    assert built.problems("stripe") == [
        ("11.00 EUR on 2025-06-11", "payment not owed"),
        ("stripe/a.csv row 6", "does not add up"),
        ("txn_3", "payout missing"),
        ("txn_6", "refund without order"),
    ]
    assert built.problems("bank") == [("30.00 EUR on 2025-06-03", "payment not owed")]


def test_the_journal_has_it_all(built):
    assert dict(built.rows(BALANCES)) == {
        "sales": -(100 + 60 + 40 + 80 + 70 + 60),
        "customers": 60 + 40 + 70 + 60 - 30 - 11,
        "paypal": 4,
        "stripe": -215 - 9 + 11,
        "bank": -245,
        "in_transit": 236,
        "fees": 4 + 2 + 3 + 1 + 15 + 5,
        "unmatched": 500 - 60 - 40 + 9,
    }
    codes = "select distinct account, account_code from marts.fct_journal where account_code is not null"
    assert built.rows(codes) == [("bank", "0120")]


def test_a_refund_reconsiders_its_order_alone_and_leaves_with_its_provider(built, ws):
    refunds = "select entry_date, net_sales from marts.fct_sales_ledger where stated_by = 'paypal'"
    ws.copy_from(built)
    ws.write("paypal/c.csv", PAYPAL + REFUNDED)
    ws.run()
    assert ws.rows(refunds) == [(date(2025, 6, 20), -30)]
    builds = ws.builds()
    assert (builds["fct_orders"].rows_reconsidered, builds["fct_orders"].rows_rewritten) == (2, 1)
    ws.write("stripe/b.csv", STRIPE.splitlines()[0] + "\n" + CHARGEBACK_WON)
    ws.run()
    assert ws.rows(
        "select entry_date, entry_type, net_sales from marts.fct_sales_ledger where stated_by = 'stripe' order by 1"
    ) == [(date(2025, 6, 10), "refund", -200), (date(2025, 8, 1), "sale", 200)]
    ws.assert_equals_a_fresh_workspace()

    for name in ("stripe", "paypal"):
        remove_source(plan_removal(Workspace(ws.folder), name, Progress()), Progress())
    ws.run()
    assert ws.rows(refunds) == [] and ws.rows("from marts.mine") == [(9,)]
    assert {"fct_journal", "unmatched_money"} <= marts(ws) and not marts(ws) & {
        "fct_payouts",
        "fct_provider_transactions",
    }
    assert ws.files_holding("txn_4", "a.csv") == []


def test_a_provider_alone_beside_a_source_of_the_users_with_the_others_name(ws):
    ws.write("stripe/a.csv", STRIPE.replace("eur", "usd", 1).replace("40,1,39,eur", "40,1,39,xts"))
    ws.write("mine.csv", "id,amount\n1,5\n")
    ws.write(
        "models/staging/paypal/_paypal__sources.yml",
        """sources:
  - name: paypal
    loader: starloom
    schema: "{{ target.schema }}"
    tables:
      - name: transactions
        identifier: paypal__transactions
        columns: [{name: id, data_type: bigint}, {name: amount, data_type: bigint}]
""",
    )
    ws.write("models/staging/paypal/stg_paypal__transactions.sql", "from {{ source('paypal', 'transactions') }}")
    rates = {"fixed": {"USD": "0.5"}}
    ws.configure(sources={"stripe": SOURCES["stripe"], "paypal": {"path": "mine.csv"}, "rates": rates})
    ws.run()
    assert ws.rows("select amount from staging.stg_paypal__transactions") == [(5,)]
    assert {"fct_payouts", "unmatched_money", "fct_journal"} <= marts(ws) and "unpaid_orders" not in marts(ws)
    assert dict(ws.rows(BALANCES))["stripe"] == Decimal("98.5") - 236 - 215 - 9 + 11
    assert ("XTS", "no exchange rate") in ws.problems("stripe")


def test_a_shop_and_a_provider_need_no_bank(built, ws):
    ws.copy_from(built)
    remove_source(plan_removal(Workspace(ws.folder), "bank", Progress()), Progress())
    ws.run()
    assert ws.rows("select distinct payout_status from marts.fct_payouts") == [("sent",)]
    assert ws.rows("select count(*) from marts.unpaid_orders") == [(4,)]
    assert dict(ws.rows(BALANCES)).keys().isdisjoint({"bank"}) and ws.files_holding("PayPal Europe", "june.xml") == []
