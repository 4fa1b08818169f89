"""What an owner reads and presses, on the shared server."""

import csv
import re
from contextlib import contextmanager

import pytest
from openpyxl import load_workbook
from support.processes import wait_for
from support.server import finished, idle

from starloom.outputs.pages.wording import readable

SCRIPT = "<script>throw 1</script>"


@contextmanager
def a_run_that_lasts(served):
    """Gives the id of a run of `orders` that is running, and cannot get past a table that is locked."""
    with served.retail.connect() as connection:
        connection.cursor().execute("lock tables ORDERS write")
        run_id = served.post("/api/runs", json={"job": "orders"}).json()["id"]
        wait_for(lambda: served.get(f"/api/runs/{run_id}").json()["status"] == "running")
        yield run_id
    idle(served)


def download(owner, link):
    with owner.page.expect_download() as started:
        owner.page.get_by_role("link", name=link, exact=True).click()
    return started.value.path()


def test_a_table_is_searched_sorted_paged_and_downloaded(owner):
    owner.opens("/tables")
    owner.follows("Retail orders")
    assert "60 rows" in owner.text and len(owner.rows) == 50 and SCRIPT not in owner.page.content()
    owner.follows("Next")
    assert [row[0] for row in owner.rows] == [str(order) for order in range(51, 61)]

    owner.page.get_by_label("Search").fill("EAST kettle")
    owner.presses("Search")
    owner.follows("Order ID")
    owner.follows("Order ID")
    assert "57 rows" in owner.text and owner.rows[0][0] == "60"
    picked = list(range(60, 3, -1))
    rows = csv.DictReader(download(owner, "CSV").read_text("utf-8-sig").splitlines())
    assert [int(row["Order ID"]) for row in rows] == picked
    with download(owner, "xlsx").open("rb") as file:
        assert [row[0] for row in load_workbook(file).active.values] == ["Order ID", *picked]

    owner.opens("/tables/raw.retail__orders?search=script")
    assert owner.rows == [["3", SCRIPT, "=cmd()", ""]], "it has no column of Starloom's own"


def test_a_download_says_that_it_is_under_way_and_why_it_failed(owner):
    held, status = [], owner.page.get_by_role("status")
    owner.opens("/tables/marts.status_report")
    owner.page.route("**/download.xlsx*", lambda request: held.append(request))

    def ask():
        with owner.page.expect_request("**/download.xlsx*"):
            owner.page.get_by_role("link", name="xlsx", exact=True).click()
        assert wait_for(lambda: status.inner_text() == "Preparing status_report.xlsx…" and held)
        return held.pop()

    with owner.page.expect_download() as started:
        ask().continue_()
    assert started.value.suggested_filename == "status_report.xlsx"
    status.wait_for(state="hidden")

    ask().fulfill(status=409, body="It has too many rows.")
    owner.page.get_by_text("It has too many rows.").wait_for()


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ({"search": "60", "within": "order_id"}, "1 row<"),
        ({"search": "2024-05"}, "2 rows"),
        ({"search": "%"}, "0 rows"),
        ({"search": "\\' or 1=1 --"}, "0 rows"),
        ({"sort": '1; select "', "within": "x", "page": 99}, "60 rows"),
    ],
)
def test_a_search_is_only_ever_text(served, query, count):
    assert f">{count}" in served.get("/tables/marts.status_report", params=query).text


def test_a_time_is_shown_to_the_second():
    assert readable("2025-03-04 05:06:07.244371", "timestamp") == "2025-03-04 05:06:07"


def test_problems_are_found_by_what_the_page_shows(owner):
    owner.opens("/problems")
    owner.page.get_by_label("Search").fill("Retail order unknown sku")
    owner.presses("Search")
    assert "1 problem" in owner.text and f"Order 3. There is no product for SKU {SCRIPT}" in owner.text
    assert download(owner, "CSV").read_text("utf-8-sig").splitlines()[1].startswith("Retail: orders,Order 3,Unknown")

    owner.opens("/problems?source=payroll")
    assert owner.page.get_by_label("Source").input_value() == "payroll" and "Payroll has no problems" in owner.text


def test_a_broken_source_keeps_its_counts_and_its_time_until_any_job_mends_it(served, owner):
    problems = served.get("/api/status").json()["problems"]
    owner.opens("/")
    card = owner.page.locator("#source-retail")
    as_of, loaded = card.locator("p.soft").inner_text(), served.get("/api/status").json()["tables"]
    served.retail.sql("rename table SKU to gone")
    try:
        owner.presses("Update now")
        owner.sees("Mend it on the overview")
        assert idle(served)["problems"] == problems + 1 and served.get("/api/status").json()["tables"] == loaded
        owner.follows("Mend it on the overview")
        assert "Some figures are out of date" in owner.text and "no table 'sku'" in card.inner_text()
        assert card.locator("p.soft").inner_text() == as_of and "Unknown SKU" in card.inner_text()
        assert "sources.retail" not in owner.text
        assert ">1 problem<" in served.get("/problems", params={"text": "Cannot be read"}).text
        card.get_by_role("button", name="Choose what to read").focus()
    finally:
        served.retail.sql("rename table gone to SKU")
    with a_run_that_lasts(served):
        owner.page.locator("#under-way").wait_for()
        assert owner.page.evaluate("document.activeElement.textContent") == "Choose what to read"
    owner.sees("Every source was read")
    assert "cannot be read" not in owner.text


def test_a_running_and_a_waiting_run_both_show_and_a_preview_answers(served, owner):
    with a_run_that_lasts(served) as running:
        waiting = served.post("/api/runs", json={"job": "orders"}).json()["id"]
        owner.opens("/add/other")
        owner.fills("[aria-label=Upload]", name="Budget")
        owner.uploads("budget.csv", b"item,amount\n" + b"rent,100.50\n" * 40 + b"tea,a lot\n" * 7)
        assert "7 rows cannot be read" in owner.text and "decimal(" not in owner.text
        owner.presses("Cancel")
        assert not served.ws.files_holding("a lot")

        badges = owner.page.locator("#under-way .badge")
        assert badges.all_inner_texts() == ["running", "waiting"]
        owner.presses("Stop", within=owner.page.locator(f"#run-{running}"))
        assert finished(served, running)["status"] == "stopped"
    assert finished(served, waiting)["status"] == "unchanged"


def test_runs_is_live_and_keeps_its_place_and_the_log_agrees_with_the_table(served, owner):
    for _ in range(8):
        served.get("/kettle/executeTrans?trans=orders")
    owner.page.set_viewport_size({"width": 800, "height": 300})
    owner.opens("/runs")
    owner.page.evaluate("scrollTo(0, 150); document.querySelector('h1').kept = true")
    served.retail.sql("update ORDER_STATUS set Status = uuid() where OrderID = 2")
    run_id = served.post("/api/runs").json()["id"]
    owner.page.locator(f"#run-{run_id} .published").wait_for(state="attached")
    assert owner.page.evaluate("[scrollY >= 150, document.querySelector('h1').kept]") == [True, True]

    owner.opens(f"/runs/{run_id}")
    logged = dict(re.findall(r"(Retail: .*): (\d+) rows? read", owner.page.locator("pre").inner_text()))
    assert logged and logged == {row[0]: row[1] for row in owner.rows if row[1] != "0"}
    assert not re.search(r"\b1 rows", owner.text)


def test_the_docs_can_be_reloaded_and_left(owner):
    owner.opens("/docs")
    site = owner.page.frame_locator("iframe")
    site.get_by_text("Where to start").wait_for()
    owner.page.reload()
    site.get_by_text("Where to start").wait_for()
    owner.follows("Runs")
    owner.page.go_back()
    site.get_by_text("Where to start").wait_for()


def test_every_page_fits_a_phone_and_a_wrong_address_gets_the_error_page(owner):
    owner.page.set_viewport_size({"width": 320, "height": 640})
    pages = ["", "problems", "tables", "tables/marts.status_report", "runs", "runs/1", "schedules", "settings", "add"]
    for path in [*pages, "add/other", "sources/retail", "docs"]:
        assert owner.opens(f"/{path}").status == 200
        assert owner.page.evaluate("document.documentElement.scrollWidth") == 320, path
    for path in ["runs/abc", "runs/999999", "nothing", "sources/x", 'tables/marts.x"; select 1', "problems?page=0"]:
        assert owner.opens(f"/{path}").status == 404 and "Back to the overview" in owner.text, path
    assert owner.client.get("/api/runs/abc").status_code == 422
