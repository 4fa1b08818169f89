"""From an empty workspace on, with nothing but the browser."""

import signal
import stat
from decimal import Decimal

from support.backups import mysqldump
from support.processes import free_port, wait_for
from support.server import Owner, idle, serving
from support.shops import empty_shop

DATABASE_FORM = "[aria-label=Database]"
AWKWARD_PASSWORD = " p@ss/w:rd#%41 '\"${HOME}\\n é\\"
SHOP = """
insert into oc_order_status values (5, 1, 'Complete'), (20, 1, 'With the engraver');
insert into oc_order (order_id, total, order_status_id, currency_code, date_added)
values (1, 1200, 5, 'PLN', '2024-03-04'), (2, 34, 20, 'PLN', '2024-03-05'), (3, 7, 5, 'PLN', '2024-04-02');
insert into oc_order_total (order_id, code, value)
values (1, 'sub_total', 1200), (2, 'sub_total', 34), (3, 'sub_total', 7);
"""
SECOND_SHOP = """
insert into oc_order_status values (5, 1, 'Complete'), (20, 1, 'Partially refunded');
insert into oc_order (order_id, total, order_status_id, currency_code, date_added)
values (1, 100, 20, 'PLN', '2024-05-06');
insert into oc_order_total (order_id, code, value) values (1, 'sub_total', 100);
insert into oc_order_history (order_id, order_status_id, date_added) values (1, 5, '2024-05-06'), (1, 20, '2024-05-09');
"""


def test_from_a_backup_to_the_report_and_on_to_a_second_shop(ws, mariadb, page):
    backup = mysqldump(mariadb.database(empty_shop() + SHOP))
    ws.configure(sources={})
    with serving(ws) as client:
        owner = Owner(page, client)
        owner.opens("/settings")
        owner.fills("", currency="pln")
        owner.presses("Save the currency")
        owner.follows("Overview")
        owner.follows("Add a source")
        owner.follows("Your OpenCart shop")
        owner.uploads("shop.sql", backup)
        with page.expect_navigation():
            page.get_by_role("button", name="Add", exact=True).dblclick()
        page.reload()
        owner.sees("Shop was added.")
        assert owner.waits_for_the_run()["id"] == 1

        owner.sees("Orders at the status With the engraver count as revenue")
        assert "starloom.yml" not in owner.text
        page.get_by_label("What the status means").select_option(label="Cancelled: no revenue")
        owner.presses("Save")
        owner.waits_for_the_run()
        owner.sees("there are no problems")

        owner.opens("/sources/opencart")
        page.get_by_label("Month", exact=True).select_option(label="March 2024")
        owner.presses("Open it again")
        assert owner.waits_for_the_run()["status"] == "published"
        assert ws.rows("select month(month_start) from marts.monthly_close where closed_at is not null") == []

        owner.follows("Overview")
        owner.follows("Open the report")
        assert page.reload().status == 200 and "PLN\N{NO-BREAK SPACE}1,200" in owner.text
        page.get_by_label("Period").select_option(label="All time")
        owner.sees("PLN\N{NO-BREAK SPACE}1,207")
        owner.follows("Back to the console")
        owner.opens("/tables/marts.fct_orders?search=1,200.00")
        assert "1 row" in owner.text and "1,200.00" in owner.rows[0] and "Customer key" not in owner.text

        owner.opens("/add")
        owner.follows("Your OpenCart shop")
        owner.fills("[aria-label=Upload]", name="UK")
        owner.uploads("shop.sql", mysqldump(mariadb.database(empty_shop() + SECOND_SHOP)))
        owner.sees("Shop (UK): orders")
        owner.presses("Add")
        owner.waits_for_the_run()
        assert "problem" not in page.locator("#source-opencart").inner_text()
        page.locator("#source-uk [name=amount]").fill("5.50")
        page.locator("#source-uk [name=day]").fill("2024-05-09")
        owner.presses("Save the refund")
        owner.waits_for_the_run()
        owner.sees("there are no problems")
        revenue = "select shop, sum(revenue) from marts.fct_orders group by shop order by shop"
        assert ws.rows(revenue) == [("opencart", 1207), ("uk", Decimal("94.50"))]
        owner.follows("Shop (UK)")
        assert "Order 1: 5.50 on 9 May 2024" in owner.text and "engraver" not in owner.text

        owner.follows("Remove this source")
        owner.sees("Remove Shop (UK)")
        owner.presses("Remove and erase it")
        assert idle(client)["status"] == "published" and ws.rows(revenue) == [("opencart", 1207)]


def test_a_database_is_added_survives_a_kill_and_is_removed(ws, mariadb, page):
    stock = mariadb.database("create table items (id int primary key, name text); insert into items values (1, '<b>')")
    with stock.connect() as connection:
        connection.cursor().execute(
            f"grant select on {stock.name}.* to owner@'127.0.0.1' identified by {connection.escape(AWKWARD_PASSWORD)}"
        )
    login = {"name": "Stock", "host": "127.0.0.1", "port": stock.port, "user": "owner", "password": AWKWARD_PASSWORD}
    ws.configure(sources={})
    port = free_port()
    with stock.connect() as blocker, serving(ws, port=port, exit_code=-signal.SIGKILL) as client:
        owner = Owner(page, client)
        owner.opens("/add/other")
        owner.fills(DATABASE_FORM, **login, database="a_slip")
        advice = owner.is_refused("Connect and preview")
        assert "a_slip" in advice and "sources." not in advice
        owner.fills(DATABASE_FORM, database=stock.name)
        owner.presses("Connect and preview")
        assert owner.rows == [["1", "<b>"]] and "p@ss" not in page.content() and not (ws.folder / ".env").exists()

        blocker.cursor().execute("lock tables items write")
        owner.presses("Add")
        page.locator(".badge.running").wait_for()
        client.process.kill()
        owner.sees("The server does not answer")
        assert not page.locator(".badge.running").is_visible()
        client.process.wait()

    assert ws.files_holding("p@ss") == [".env"] and stat.S_IMODE((ws.folder / ".env").stat().st_mode) == 0o600
    with serving(ws, port=port) as owner.client:
        page.locator("#lost").wait_for(state="hidden")
        assert idle(owner.client)["status"] == "stopped"
        owner.sees("The last run did not finish")
        owner.presses("Update now")
        assert idle(owner.client)["status"] == "published"
        owner.opens("/sources/stock")
        assert "p@ss" not in page.content() and "PASSWORD" not in page.content()
        owner.follows("Stock: items")
        assert owner.rows == [["1", "<b>"]]
        wait_for(lambda: "<iframe" in owner.client.get("/docs").text)
        assert "stg_stock__items" in owner.client.get("/docs/site").text

        owner.opens("/sources/stock")
        owner.follows("Remove this source")
        owner.sees("the 1 row that Starloom keeps of it")
        owner.presses("Remove and erase it")
        assert idle(owner.client)["status"] == "published" and not ws.files_holding("p@ss")
        owner.follows("Back to the overview")
        owner.sees("There are no figures yet")
        wait_for(lambda: "<iframe" in owner.client.get("/docs").text)
        assert "stg_stock__items" not in owner.client.get("/docs/site").text


def test_a_spreadsheet_is_settled_replaced_and_emptied(ws, page):
    ws.configure(sources={})
    with serving(ws) as client:
        owner = Owner(page, client)
        owner.opens("/add/other")
        owner.fills("[aria-label=Upload]", name="Sales")
        owner.uploads("march.csv", b"Day,Amount\n03/04/2024,1500.50\n")
        assert not page.get_by_role("button", name="Add", exact=True).count()
        owner.presses("The day is first")
        assert owner.rows == [["2024-04-03", "1,500.50"]]
        owner.presses("Add")
        owner.waits_for_the_run()

        owner.follows("Upload a newer file")
        owner.uploads("april.csv", b"Day,Amount,Net {{ 7*7 }}\n04/05/2024,20.00,16.25\n")
        owner.presses("Use it from now on")
        owner.waits_for_the_run()
        owner.presses("Load this column")
        owner.waits_for_the_run()
        assert [str(cell) for cell in ws.rows("select day, net_7_7 from staging.stg_our_sales__our_sales")[0]] == [
            "2024-05-04",
            "16.250000",
        ]

        owner.follows("Upload a newer file")
        owner.uploads("may.csv", b"Day,Amount,Net {{ 7*7 }}\n")
        page.get_by_text("Which column is which").click()
        page.locator("[name$='.net_7_7']").select_option(label="Do without it")
        assert not page.get_by_role("button", name="Use it from now on").count(), "a choice is previewed first"
        owner.presses("Preview with these")
        owner.presses("Use it from now on")
        owner.sees("would shrink from 1 row to 0")
        owner.presses("Accept the loss")
        assert owner.waits_for_the_run()["status"] == "published" and "0 rows" in owner.text
    assert [path.name for path in ws.folder.glob(".starloom/uploads/*/*")] == ["may.csv"]
