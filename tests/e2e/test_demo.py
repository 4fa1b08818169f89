"""The demo at the root of a checkout, with plain dbt, the report and the docs site."""

import json
import re
import shutil
import urllib.error
import urllib.request

import pytest
from support.workspace import ROOT, Driver

from starloom.setup.demo import write_demo

CHECKOUT = (
    "dbt_project.yml",
    "profiles.yml",
    "starloom.yml",
    ".starloom/.gitignore",
    "macros",
    "models",
    "seeds",
    "tests/dbt",
)


def assert_conventions(manifest):
    """The rules of dbt-project-evaluator that apply here."""
    nodes = manifest["nodes"].values()
    tested = {node["attached_node"] for node in nodes if "unique" in node.get("test_metadata", {}).get("name", "")}
    for model in (node for node in nodes if node["resource_type"] == "model"):
        name, layer, sql = model["name"], model["fqn"][1], re.sub(r"--.*|\{#(?s:.*?)#\}", "", model["raw_code"])
        assert model["description"].startswith("One row"), f"{name} states no grain"
        assert bool(model["sources"]) == (layer == "staging"), f"{name}: only staging reads sources"
        assert not re.search(r"\b(raw|staging|intermediate|marts|audit)\.", sql), f"{name} names a table by hand"
        assert not re.search(r"qualify|\* exclude|::|full (outer )?join|group by all", sql), f"{name} is not portable"
        assert layer != "marts" or model["unique_id"] in tested, f"{name} has no tested key"
        if name.startswith(("dim_", "fct_")):
            assert model["config"]["incremental_strategy"] == "merge" and model["config"]["meta"]["follows"], name


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A checkout after plain dbt and then the demo, with what each of those printed."""
    ws = Driver(tmp_path_factory.mktemp("checkout"))
    for name in CHECKOUT:
        (ws.folder / name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, ws.folder / name)
    dbt_said = ws.call("build", program="dbt")
    return ws, dbt_said, ws.call("demo", cold=True)


def test_a_checkout_is_a_dbt_project_and_the_demo_fills_it(checkout):
    ws, dbt_said, said = checkout
    assert re.search(r"\d+ unit tests.*ERROR=0 SKIP=0", dbt_said, re.DOTALL)
    [(revenue,)] = ws.rows("select sum(revenue) from marts.fct_orders")
    assert f"{revenue:,.0f}" in said and "Try next" in said and "starloom query" in said
    assert [name for name, rows in ws.marts().items() if len(rows) == 2 and name.startswith("marts.")] == []
    assert len(ws.rows("select distinct source from audit.problems")) == 7
    assert not (ws.folder / "dbt_packages").exists()


def test_every_model_follows_the_conventions_and_describes_its_columns(checkout):
    ws, *_ = checkout
    ws.call("docs", "generate", "--no-compile", program="dbt")
    manifest, catalog = (
        json.loads((ws.folder / f"target/{name}.json").read_text()) for name in ("manifest", "catalog")
    )
    assert_conventions(manifest)
    for name, node in manifest["nodes"].items():
        if node["resource_type"] == "model":
            assert all(column["description"] for column in node["columns"].values()), name
            assert list(node["columns"]) == list(catalog["nodes"][name]["columns"]), f"{name} has undescribed columns"
    assert "model.starloom.fct_orders" in manifest["exposures"]["exposure.starloom.shop_report"]["depends_on"]["nodes"]


def test_the_demo_has_every_part_of_the_report(checkout, page):
    ws, *_ = checkout
    [(revenue,)] = ws.rows("select sum(revenue) from marts.fct_orders")
    ws.call("report")
    page.goto((ws.folder / "report.html").as_uri())
    page.get_by_label("Period").select_option(label="All time")
    assert page.locator(".figure").first.inner_text() == f"US${revenue:,.0f}"
    assert page.locator("[data-chart=Revenue] .bars i").count() == 24
    [(unpaid,)] = ws.rows("select round(sum(total_open), 2) from marts.unpaid_orders")
    assert f"US${unpaid:,} is open" in page.locator("[data-list='Unpaid orders']").inner_text()
    assert "November 2025" in page.locator("[data-list='Closed months']").inner_text()
    titles = ["Revenue by month", "Profit by month", "Retail orders", "Production", "Payroll", "Bank"]
    assert [title for title in page.locator("h3").all_inner_texts() if title in titles] == titles


def test_the_docs_site_is_served_on_loopback_or_written_as_one_file(ws, retail, page):
    with ws.start("docs", "--port", "0") as server:
        address = next(found[0] for line in server.stdout if (found := re.search(r"http://127.0.0.1:\d+/", line)))
        try:
            page.goto(address)
            page.get_by_text("Where to start").wait_for()
            assert page.get_by_role("link", name="status_report").count() and not page.get_by_text("fct_orders").count()
            assert page.get_by_text("retail", exact=True).count() and not page.get_by_text("car_details").count()
            with pytest.raises(urllib.error.HTTPError):
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address + "manifest.json")
        finally:
            server.terminate()
    ws.call("docs", "--output", "site.html")
    page.goto((ws.folder / "site.html").as_uri() + "#!/model/model.starloom.status_report")
    page.get_by_role("paragraph").filter(has_text="One row per retail order,").wait_for()
    page.goto((ws.folder / "site.html").as_uri() + "#!/model/model.starloom.problems")
    page.get_by_role("link", name="retail_problems").last.wait_for()
    assert not page.get_by_text("shop_problems", exact=True).count()


def test_the_demo_can_be_written_again(tmp_path):
    write_demo(tmp_path, orders=10)
    first = (tmp_path / "demo/shop.db").read_bytes()
    write_demo(tmp_path, orders=10)
    assert (tmp_path / "demo/shop.db").read_bytes() == first


@pytest.mark.parametrize("name", ["starloom.yml", "warehouse.duckdb", "demo"])
def test_the_demo_overwrites_nothing_of_the_users(tmp_path, name):
    ws = Driver(tmp_path)
    ws.write(name, "sources: {payroll: {path: mine.csv}}")
    assert "new folder" in ws.call("demo", expect=2)
    assert [path.name for path in tmp_path.iterdir()] == [name]
