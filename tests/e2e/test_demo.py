"""The demo at the root of a checkout, with plain dbt, the report and the docs site."""

import io
import json
import re
import shutil
import urllib.error
import urllib.request
from datetime import date
from decimal import Decimal

import pytest
import yaml
from jinja2 import Template
from openpyxl import load_workbook
from support.samples import added
from support.workspace import ROOT, Driver

from starloom.outputs.review.month_end import workbook
from starloom.setup.demo import write_demo
from starloom.workspace.folder import Workspace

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
SALES = "fct_orders join (from fct_sales_ledger where entry_number = 1) as sale using (shop, order_id)"
REFUNDS = "fct_orders join (from fct_sales_ledger where entry_type = 'refund') as refund using (shop, order_id)"
LINES = "fct_order_lines as line join fct_orders using (shop, order_id)"
WITH_POINTS = "shop = 'opencart' and order_id in (select order_id from raw.opencart__order_total where code = 'reward')"
CASES = {
    "store credit pays for a whole order": (
        f"{SALES} where total_stored = 0",
        "amount_due = 0 and net_sales > 0 and abs(revenue - prepaid) < 0.02",
    ),
    "a voucher is no sale until it is spent": (
        f"{SALES} where vouchers_sold > 0 and shop = 'opencart' and prepaid = 0",
        "revenue_stored <= total_stored - 25 and net_sales + sale.tax + vouchers_sold = amount_due",
    ),
    "an order is refunded in a later quarter": (
        f"{REFUNDS} where refund_basis = 'status' and quarter_start > ordered_at",
        "revenue = 0 and refund.tax_charged <= 0 and net_sales_charged < 0",
    ),
    "PayPal refunds a twentieth, and the status says Refunded": (
        f"{REFUNDS} where stated_by = 'paypal' and status_class = 'refunded' and is_revenue",
        "round(revenue / total, 2) = 0.95",
    ),
    "a refund is only in the owner's list": (
        f"{REFUNDS} where stated_by = 'refunds'",
        "round(revenue_stored / total_stored, 2) = 0.95",
    ),
    "one of two comes back": (
        f"{LINES} where quantity = 2 and quantity_refunded = 1 and line.is_revenue",
        "abs(net_goods * 2 - net - line.discount) < 0.001",
    ),
    "a coupon is for the woks alone": (
        f"{LINES} where coupon_code = 'WOK15' and product_id not between 31 and 39",
        "(line.discount < 0) = (product_name like 'Wok%') and not is_discount_estimated",
    ),
    "a coupon is for the shipping": (
        f"{LINES} where coupon_code = 'FREESHIP' and product_id not between 31 and 39 and total > 0",
        "line.discount = 0 and abs(shipping_discount + shipping) < 0.001",
    ),
    "points pay for coffee and tea": (
        f"{LINES} where {WITH_POINTS} and coupon_code is null and net > 0",
        "round(line.discount / net, 3) = if(product_id between 31 and 39, -0.5, 0)",
    ),
    "a cost is in zloty": (
        "fct_order_lines where model = 'KW-019'",
        "cost_currency = 'PLN' and cost / quantity between 170 / 4.3 and 170 / 3.5",
    ),
    "tax is rounded on each invoice": (
        f"{SALES} join raw.opencart__order_total using (order_id)"
        " where shop = 'opencart' and sale.currency_code = 'EUR' and code = 'tax' and value * 0.92 % 0.01 > 0",
        "tax_charged = round(value * 0.92, 2)",
    ),
    "an order comes back": (
        "fct_orders join fct_sales_ledger using (shop, order_id) where entry_type = 'sale' and entry_number > 1",
        "is_revenue and entry_number = 3",
    ),
    "one status means another thing in each shop": (
        "fct_orders where order_status_id = 17",
        "is_revenue = (shop = 'uk')",
    ),
    "each rate fits its base": (
        "vat_return where rate > 0",
        "abs(taxable_base * rate / 100 - tax) < 1",
    ),
}
"""Which rows of the demo show each case, and what is true of every one of them."""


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
        # A calendar has no rows to follow, and a dimension may be small enough to be worked out whole.
        if name.startswith(("dim_", "fct_")) and name != "dim_dates":
            assert model["config"]["incremental_strategy"] == "merge", name
            assert model["config"]["meta"]["follows"] or name.startswith("dim_"), name


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A checkout after plain dbt and then the demo, with the results of the one and what the other printed."""
    ws = Driver(tmp_path_factory.mktemp("checkout"))
    for name in CHECKOUT:
        (ws.folder / name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, ws.folder / name)
    ws.call("build", program="dbt")
    results = json.loads((ws.folder / "target/run_results.json").read_text())["results"]
    return ws, results, ws.call("demo", cold=True)


def test_a_checkout_is_a_dbt_project_whose_unit_tests_all_pass(checkout):
    _, results, _ = checkout
    assert {each["status"] for each in results} <= {"success", "pass", "no-op"}
    files = (yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in (ROOT / "models").rglob("*.yml"))
    written = [test["name"] for content in files for test in content.get("unit_tests", [])]
    ran = [each["unique_id"].split(".")[-1] for each in results if each["unique_id"].startswith("unit_test.")]
    assert sorted(ran) == sorted(written)


def test_the_demo_fills_it(checkout):
    ws, _, said = checkout
    [(revenue,)] = ws.rows("select sum(revenue) from marts.fct_orders")
    assert f"{revenue:,.0f}" in said and "Try next" in said and "starloom query" in said
    assert [name for name, rows in ws.marts().items() if len(rows) == 2 and name.startswith("marts.")] == []
    with_planted_faults = ["bank", "crm", "opencart", "payroll", "product_costs", "retail", "sales", "uk"]
    assert ws.rows("select list(distinct source order by source) from audit.problems") == [(with_planted_faults,)]
    assert not (ws.folder / "dbt_packages").exists()


@pytest.mark.parametrize("case", CASES)
def test_the_demo_shows_each_case_of_the_ledger(checkout, case):
    ws, *_ = checkout
    rows, expected = CASES[case]
    assert ws.rows(f"use marts; select distinct {expected} from {rows}") == [(True,)]


def test_the_demo_has_a_month_that_was_paid_out_and_arrived(checkout):
    ws, _, said = checkout
    query = re.search(r'starloom query "(select kind.*?)"', said, re.DOTALL)[1]
    payments, refunds, payout = ws.rows(f"use marts; {query}")
    assert [row[0] for row in (payments, refunds, payout)] == ["payment", "refund", "payout"]
    assert payments[2] < 0 and payments[1] + refunds[1] + payments[2] == -payout[1]
    assert payout[4] == date(2025, 12, 2)


def test_a_months_workbook_ties_to_the_marts(checkout):
    ws, *_ = checkout
    book = load_workbook(io.BytesIO(workbook(Workspace(ws.folder), date(2025, 3, 1))))

    def total(sheet, heading):
        [cells] = [column[1:] for column in zip(*book[sheet].values, strict=True) if column[0] == heading]
        return sum(Decimal(str(cell or 0)) for cell in cells)

    summary = {item: Decimal(str(amount)) for _, item, _, amount, *_ in list(book["Summary"].values)[1:] if amount}
    in_march = "between '2025-03-01' and '2025-03-31'"
    for (sheet, heading, item), (amount, rows) in {
        ("Sales ledger", "Net sales", "All shops: net sales"): (
            "net_sales",
            f"daily_sales where sales_date {in_march}",
        ),
        ("VAT return", "Tax", "All shops: tax"): ("tax", f"monthly_close where month_start {in_march}"),
        ("Journal", "Debit", "Journal: debits"): ("credit", f"fct_journal where entry_date {in_march}"),
        ("Car sales", "Profit", "Car dealer: profit"): ("profit", f"monthly_profit where sales_month {in_march}"),
        ("Unpaid orders", "Open, converted", "Unpaid orders"): (
            "total_open",
            "unpaid_orders where ordered_at < '2025-04-01'",
        ),
    }.items():
        assert [(total(sheet, heading),)] == [(summary[item],)] == ws.rows(f"select sum({amount}) from marts.{rows}")


def test_the_tutorial_compares_its_budget_with_net_sales(checkout, tmp_path):
    ws, *_ = checkout
    text = (ROOT / "docs/tutorial.md").read_text()
    loader = added(tmp_path, re.search("budget.csv <<'END'\n(.*?)END", text, re.DOTALL)[1])
    loader.sql(f"attach '{ws.folder}/warehouse.duckdb' as demo (read_only)")
    model = re.search("```sql\n(.*?)```", text, re.DOTALL)[1]
    query = Template(model).render(ref={"stg_plan__budget": "raw.s__a", "daily_sales": "demo.marts.daily_sales"}.get)
    found = loader.sql(f"select budget, over_budget from ({query}) order by period_start")
    loader.sql("detach demo")
    sold = ws.rows(
        "select sum(net_sales) from marts.fct_sales_ledger where entry_date between '2025-10-01' and '2025-12-31'"
        " group by entry_month order by entry_month"
    )
    assert found == [(budget, net - budget) for budget, (net,) in zip((40_000, 55_000, 60_000), sold, strict=True)]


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
    [(net_sales, is_partial)] = ws.rows("select sum(net_sales), sum(entries_left_out) > 0 from marts.daily_sales")
    ws.call("report")
    page.goto((ws.folder / "report.html").as_uri())
    page.get_by_label("Period").select_option(label="All time")
    assert page.locator(".figure").first.inner_text() == f"US${net_sales:,.0f}" + "*" * is_partial
    assert page.locator("[data-chart='Net sales'] .bars i").count() == 24
    [(bank,)] = ws.rows("select sum(debit - credit) from marts.fct_journal where account = 'bank'")
    assert re.search(rf"Change at the bank\s+US\${bank:,.2f}", page.locator("[data-list='To the bank']").inner_text())
    unpaid = ws.rows("select round(sum(total_open), 2) from marts.unpaid_orders group by shop order by shop")
    for (amount,), card in zip(unpaid, page.locator("[data-list='Unpaid orders']").all_inner_texts(), strict=True):
        assert f"US${amount:,} is open" in card
    assert "November 2025" in page.locator("[data-list='Closed months']").first.inner_text()
    titles = [
        "Net sales by month",
        "VAT return",
        "Payouts",
        "Profit by month",
        "Retail orders",
        "Production",
        "Payroll",
        "Bank",
    ]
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
    assert not page.locator("dt", has_text="follows").count() and page.locator("dt", has_text="Contract").count()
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
