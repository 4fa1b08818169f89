"""The month's page, its workbook and the digest. The workspace is that of docs/closing-a-month.md."""

import html
import io
import re
import shlex
from contextlib import closing, contextmanager
from datetime import date

import pytest
from fastapi.testclient import TestClient
from openpyxl import load_workbook
from support.shops import empty_shop
from support.statements import Entry, mt940
from support.workspace import ROOT, Driver

from starloom.common.errors import SourcesError
from starloom.outputs import notifications
from starloom.server import create_app
from starloom.server.service import Service
from starloom.workspace.folder import Workspace

GUIDE = (ROOT / "docs/closing-a-month.md").read_text()
READY, NOT_READY, DIGEST = (block.splitlines() for block in re.findall(r"```text\n(.*?)```", GUIDE, re.DOTALL))
ORDERS = [
    (1, "2025-05-10 09:00:00", "Pan", 1, "EUR", "cod", "Germany"),
    (2, "2025-06-03 09:00:00", "Pan", 1, "EUR", "pp_standard", "Germany"),
    (3, "2025-06-30 23:59:59", "Kettle", 2, "EUR", "bank_transfer", "=Germany"),
    (4, "2025-04-10 09:00:00", "Pan", 1, "UAH", "cod", "Ukraine"),
]
"""Each unit costs 100 and 19 of tax. There is no rate for UAH."""
PAYPAL = """Date,Description,Currency,Gross,Fee,Net,Transaction ID,Invoice ID,Reference Txn ID
2025-05-30,Something Else,EUR,1,0,1,P0,,
2025-06-03,Website Payment,EUR,119,-4,115,P1,2,
2025-06-20,Payment Refund,EUR,-59.50,0,-59.50,P2,2,P1
2025-07-04,Something Else,EUR,1,0,1,P3,,
"""


def backup():
    statements = [empty_shop()]
    for order, time, product, units, currency, paid_by, country in ORDERS:
        statements.append(f"""
            insert into oc_order values ({order}, 0, 1, '', '', '{country}', '', '', '', {119 * units}, 5,
                '{currency}', 1, '{time}', '{time}', '{paid_by}', '', 0);
            insert into oc_order_product values ({order}, {order}, {units}, '{product}', '', {units},
                {100 * units}, 19);
            insert into oc_order_total values ({order}1, {order}, 'sub_total', '', {100 * units}),
                ({order}2, {order}, 'tax', 'VAT 19%', {19 * units}),
                ({order}3, {order}, 'total', '', {119 * units});""")
    return "\n".join([*statements, "-- Dump completed on 2025-07-06  8:00:00\n"])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    sources = {"opencart": {"path": "shop.sql"}, "paypal": {"path": "paypal.csv"}, "bank": {"path": "bank/*"}}
    ws = Driver(tmp_path_factory.mktemp("built"), sources=sources)
    ws.write("shop.sql", backup())
    ws.write("paypal.csv", PAYPAL)
    ws.write("bank/1.sta", mt940(1000, [Entry(0, -10, "rent"), Entry(20, 40, "=1+1 <b>"), Entry(31, -10, "rent")]))
    ws.run()
    return ws


@contextmanager
def console(ws):
    with closing(Service(Workspace(ws.folder))) as service, TestClient(create_app(service)) as client:
        yield client


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.raise_for_status().text)).split())


def sheets(content):
    """Each sheet's rows, by its headings. No cell is a formula."""
    book = load_workbook(io.BytesIO(content))
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    values = {sheet.title: list(sheet.values) for sheet in book}
    return {title: [dict(zip(head, row, strict=True)) for row in rows] for title, (head, *rows) in values.items()}


@pytest.fixture
def run_on(ws, monkeypatch):
    """Runs as if on that day, as far as the digest can tell."""

    def run(day):
        monkeypatch.setattr(
            notifications, "date", type("Calendar", (date,), {"today": lambda: date.fromisoformat(day)})
        )
        return ws.run()

    return run


def test_the_guide_does_what_it_says(built, ws, webhook, run_on):
    ws.copy_from(built)
    with console(ws) as client:
        june, july = words(client.get("/months?month=2025-06")), words(client.get("/months?month=2025-07"))
        assert [line for line in READY if line not in june] == [] and "Not ready" not in june
        assert [line for line in NOT_READY if line not in july] == [] and "may lack days of Bank, PayPal, Shop" in july
        client.post("/settings/notify/chat", data={"address": webhook.url})
        client.post("/settings/digest", data={"digest": "monthly"})
        run_on("2025-07-06")
        seen = june + july + words(client.get("/")) + words(client.get("/settings"))
        assert [label for label in re.findall(r"\*\*(.+?)\*\*", GUIDE) if label not in seen] == []
        downloaded = sheets(client.get("/months/2025-06.xlsx").content)
    [digest] = webhook.received
    assert [line for line in DIGEST if line not in digest.splitlines()] == [] and "incomplete" not in digest

    ws.call(*shlex.split(re.search("```sh\nstarloom (.*)\n", GUIDE)[1]))
    written = sheets((ws.folder / "june.xlsx").read_bytes())
    assert list(written) == re.findall(r"(?m)^\| ([A-Z][\w ]+) \|", GUIDE)
    for book in (written, downloaded):
        book["Summary"] = [row for row in book["Summary"] if row["Item"] != "Written"]
    assert written == downloaded
    assert [(row["Order"], row["Entry"], row["Net sales"], row["Tax"]) for row in written["Sales ledger"]] == [
        *[(2, "Sale", 100, 19), (2, "Refund", -50, -9.5), (3, "Sale", 200, 38)]
    ]
    assert [(row["Country"], row["Rate, %"], row["Taxable base"], row["Tax"]) for row in written["VAT return"]] == [
        *[("=Germany", 19, 200, 38), ("Germany", 19, 50, 9.5)]
    ]
    assert [(row["Order"], row["Open"]) for row in written["Unpaid orders"]] == [(3, 238)]
    assert [(row["Amount"], row["Description"]) for row in written["Unmatched money"]] == [(40, "=1+1 <b>")]


def test_what_is_unknown_is_never_zero_and_a_problem_stays_in_its_month(built):
    with console(built) as client:
        april, may, august = (words(client.get(f"/months?month=2025-0{month}")) for month in (4, 5, 8))
        book = sheets(client.get("/months/2025-04.xlsx").content)
        assert [client.get(path).status_code for path in ("/months?month=2025-13", "/months/x.xlsx")] == [404, 404]
    assert "Not ready Shop: net sales unknown Leaves out 1 entry" in april and "1 problem: no exchange rate" in april
    assert "Shop: net sales €100.00" in may and "None bears on this month" in may and "start on 30 May 2025" in may
    assert "Shop: net sales unknown" in august
    [entry] = book["Sales ledger"]
    assert (entry["Net sales"], entry["Net sales as charged"]) == (None, 100) and "no exchange rate" in entry["Note"]
    assert {(row["Tax"], "unknown" in row["Note"]) for row in book["VAT return"]} == {(None, True)}
    assert [(row["Debit"], "unknown" in row["Note"]) for row in book["Journal"]] == [(None, True)]
    assert [row["Record"] for row in book["Problems"]] == ["Order 4"]
    assert "needs both --month" in built.call("report", "--month", "2025-04", "-o", "april.html", expect=2)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("net_sales_at_close = 90", "Check Shop Closed, and changed since: net sales from €90.00 to €100.00"),
        ("closed_at = null", "Not ready Shop Not closed. It closes at the first update whose data reaches 5 days past"),
        ("closed_at = null, orders_at_unclear_status = 2", "Not ready Shop Not closed. It has 2 orders at a status"),
    ],
)
def test_a_month_that_has_moved_or_is_open_says_why(built, ws, change, said):
    ws.copy_from(built).tamper(f"update marts.monthly_close set {change}", "warehouse.duckdb")
    (ws.folder / ".starloom/published.json").unlink()
    with console(ws) as client:
        assert said in words(client.get("/months?month=2025-05"))


def test_a_month_with_no_net_sales_at_its_close_still_names_the_orders_that_changed(built, ws):
    ws.copy_from(built).tamper(
        "update marts.monthly_close set net_sales_at_close = null;"
        " insert into marts.fct_order_changes (shop, month_start, order_id, what_happened) values"
        " ('opencart', '2025-05-01', 1007, 'deleted'), ('opencart', '2025-05-01', 1008, 'refunded')",
        "warehouse.duckdb",
    )
    (ws.folder / ".starloom/published.json").unlink()
    with console(ws) as client:
        page = words(client.get("/months?month=2025-05"))
    assert "Check Shop Closed, and changed since. These figures are the new ones. See order 1007." in page


def test_the_margin_says_what_was_refunded_with_no_return(built, ws):
    files = {"product_costs": {"path": "costs.csv"}, "refunds": {"path": "refunds.csv"}}
    ws.copy_from(built).configure(sources=built.config["sources"] | files)
    ws.write("refunds.csv", "order_id,date,amount\n1,2025-06-02,59.50\n")
    ws.write("shop.sql", backup().replace("'Pan', ''", "'Pan', 'PAN'"))
    ws.write("costs.csv", "model,cost\nPAN,40\n")
    ws.run()
    ws.call("report", "-o", "report.html")
    assert "Before €50 of refunds that name no product." in (ws.folder / "report.html").read_text()


def test_a_digest_goes_to_each_address_once_for_each_period(built, ws, webhook, run_on):
    ws.copy_from(built).configure(**ws.config, digest="weekly", notify=[f"{webhook.url}a"])
    webhook.is_up = False
    assert "could not be reached" in str(run_on("2025-06-29").notes[0])
    webhook.is_up = True
    ws.load()
    assert not webhook.received
    for day in ("2025-06-23", "2025-06-29"):
        assert not run_on(day).notes
    [digest] = webhook.received
    assert "16 June 2025 to 22 June 2025" in digest and "Net sales: \N{MINUS SIGN}€50.00, against €0.00" in digest

    ws.configure(**ws.config | {"notify": [f"{webhook.url}a", f"{webhook.url}b"]})
    run_on("2025-06-29")
    assert webhook.received == [digest] * 2
    (ws.folder / "shop.sql").unlink()
    ws.configure(**ws.config | {"notify": [f"{webhook.url}a"]})
    with pytest.raises(SourcesError):
        run_on("2025-07-21")
    failure, digest = webhook.received[2:]
    assert "Shop cannot be loaded" in failure and not re.search(r"starloom\.yml|sources\.|opencart", failure)
    assert "Shop: Its data is as of 6 July 2025, so it stops short" in digest and "Net sales: unknown" in digest


def test_a_workspace_with_no_figures_by_month_says_so_and_still_gets_its_problems(ws, webhook):
    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n1,A,B,hush,\n2,C,D,5,\n")
    ws.configure(sources={"payroll": {"path": "pay.csv"}}, digest="monthly", notify=[webhook.url])
    ws.run()
    [digest] = webhook.received
    assert digest.endswith("Problems: 1\n- Payroll: unreadable value (1)") and "hush" not in digest
    with console(ws) as client:
        assert "None of your sources has figures by month" in client.get("/months").text


def test_two_webhooks_can_be_told_apart(forms, webhook):
    for address in (f"{webhook.url}to/accounts-team", f"{webhook.url}to/me", "slack://T1/B1/secretsecretWXYZ"):
        page = words(forms.post("/settings/notify/chat", data={"address": address}))
    hook = f"Webhook at 127.0.0.1:{webhook.server_port}, ending in …"
    assert f"1. {hook}team Remove 2. {hook}e Remove 3. Slack, ending in …WXYZ" in page and "secret" not in page
