import base64

import pytest
from support.mariadb import PASSWORD
from support.server import LOGIN, finished, serving


def open_console(page, client):
    page.set_extra_http_headers({"Authorization": "Basic " + base64.b64encode(":".join(LOGIN).encode()).decode()})
    page.goto(str(client.base_url))


def test_every_page(served, page):
    served.retail.sql("update ORDER_STATUS set Status = uuid() where OrderID = 2")
    open_console(page, served)
    job = page.get_by_role("row").filter(has_text="0 0 3 1 1")
    assert "1 Jan 03:00:00" in job.inner_text()
    job.get_by_role("button", name="Run").click()
    page.locator(".badge.published").wait_for()
    assert (
        "Building and testing" in page.locator("pre").inner_text() and page.get_by_text("retail.order_status").count()
    )

    page.get_by_role("link", name="Runs").click()
    page.locator(".bars .point").first.wait_for()

    page.get_by_role("link", name="Problems").click()
    page.get_by_label("Containing").fill("unknown sku")
    page.get_by_role("button", name="Filter").click()
    assert "<script>throw 1</script>" in page.locator("tbody tr").inner_text()
    with page.expect_download() as download:
        page.get_by_text("Download 1 as CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 2

    page.get_by_role("link", name="Marts").click()
    assert page.locator("tbody tr").count() == 50 and page.get_by_text("<script>throw 1</script>").count() == 1
    page.get_by_role("link", name="Next").click()
    page.get_by_text("Page 2").wait_for()
    assert page.locator("tbody tr").count() == 10
    assert served.get('/marts/status_report"; select 1').status_code == 404

    page.get_by_role("link", name="Report", exact=True).click()
    page.get_by_text("Retail orders", exact=True).first.wait_for()
    page.go_back()
    page.get_by_role("link", name="dbt docs").click()
    page.get_by_text("Where to start").wait_for()


def test_a_source_is_previewed_and_then_added(ws, mariadb, page):
    stock = mariadb.database("create table items (id int primary key, name text); insert into items values (1, '<b>')")
    ws.configure(sources={})
    with serving(ws) as client:
        open_console(page, client)
        page.get_by_role("link", name="Add a source").click()
        page.get_by_label("Name").first.fill("stock")
        page.get_by_label("Database or file").fill(stock.url())
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("cell", name="<b>").wait_for()
        assert PASSWORD[:4] not in page.content() and not (ws.folder / "models").exists()
        page.get_by_role("button", name="Add stock").click()
        page.get_by_role("button", name="Run now").click()
        assert finished(client, 1)["status"] == "published"
    assert ws.rows("from staging.stg_stock__items") == [(1, "<b>")]


@pytest.mark.parametrize(
    "where",
    [
        "../outside.csv",
        "OUTSIDE",
        "link.csv",
        "l*.csv",
        "starloom.yml",
        ".starloom/history.sqlite",
        "sqlite:///OUTSIDE",
        "${STARLOOM_PASSWORD}",
        "mysql://u:${STARLOOM_PASSWORD}@127.0.0.1:PORT/db",
        "mysql://root@127.0.0.1:PORT/mysql?init_command=select+1",
    ],
)
def test_the_form_reaches_nothing_outside_the_workspace(served, where):
    (outside := served.ws.folder.parent / "outside.csv").write_text("column\nprivate\n")
    if not (link := served.ws.folder / "link.csv").exists():
        link.symlink_to(outside)
    where = where.replace("OUTSIDE", str(outside)).replace("PORT", str(served.retail.port))
    reply = served.post("/add", data={"name": "mine", "where": where})
    assert reply.status_code == 400 and "private" not in reply.text and LOGIN[1] not in reply.text
    assert "Give a" in reply.text or "has no variable" in reply.text
