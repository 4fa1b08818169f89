"""Each metric, as MetricFlow's `mf query` gives it, against the marts and the report. `make test-metrics` runs this."""

import csv
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from support.workspace import ROOT, Driver

from starloom.outputs.report import render_report
from starloom.setup.demo import write_demo

MF = [ROOT / ".venv/metricflow/bin/python", Path(__file__).with_name("mf.py")]
IN_THE_MARTS = {
    "net_sales": "select year(sales_date), sum(net_sales) from marts.daily_sales",
    "refunds": "select year(sales_date), sum(refunds) from marts.daily_sales",
    "revenue": "select year(sales_date), sum(revenue) from marts.daily_sales",
    "orders": "select year(sales_date), sum(revenue_orders) from marts.daily_sales",
    "orders_left_out": "select year(sales_date), sum(orders_left_out) from marts.daily_sales",
    "average_order_value": "select year(sales_date), sum(revenue) / sum(revenue_orders - orders_left_out)"
    " from marts.daily_sales",
    "margin": "select year(month_start), sum(margin) from marts.product_sales",
    "fees": "select year(entry_date), sum(debit - credit) from marts.fct_journal where account = 'fees'",
    "profit": "select year(sales_month), sum(profit) from marts.monthly_profit",
    "cars_sold": "select year(sales_month), sum(sales) from marts.monthly_profit",
}
IN_THE_REPORT = {
    "net_sales": "Net sales",
    "refunds": "Refunds",
    "fees": "Fees",
    "revenue": "Revenue",
    "orders": "Orders",
    "average_order_value": "Average order",
    "margin": "Margin",
    "profit": "Profit",
    "cars_sold": "Cars sold",
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    ws = Driver(tmp_path_factory.mktemp("demo"))
    write_demo(ws.folder, orders=600)
    ws.run()
    ws.call("parse", program="dbt")
    return ws


def query(ws, *options):
    command = [*MF, "query", *options, "--csv", "result.csv"]
    done = subprocess.run(command, cwd=ws.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    with (ws.folder / "result.csv").open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def by_year(demo):
    rows = query(demo, "--metrics", ",".join(IN_THE_MARTS), "--group-by", "metric_time__year")
    years = {int(row["metric_time__year"][:4]): row for row in rows if row["metric_time__year"]}
    return {name: {year: float(row[name]) for year, row in years.items() if row[name]} for name in IN_THE_MARTS}


def test_every_metric_is_held_here():
    files = (ROOT / "models").rglob("*__metrics.yml")
    names = (re.findall(r"^  - name: (\w+)", path.read_text().partition("\nmetrics:")[2], re.M) for path in files)
    assert {name for each in names for name in each} == set(IN_THE_MARTS)


@pytest.mark.parametrize("metric", IN_THE_MARTS)
def test_a_metric_has_the_figures_of_the_marts(demo, by_year, metric):
    expected = {year: float(value) for year, value in demo.rows(IN_THE_MARTS[metric] + " group by 1") if year}
    assert expected and by_year[metric] == pytest.approx(expected, abs=0.0001)


def test_the_report_shows_the_metrics(demo, by_year, page):
    demo.write("report.html", render_report(demo.runner().warehouse))
    page.goto((demo.folder / "report.html").as_uri())
    page.get_by_label("Period").select_option(label="2025")
    for metric, label in IN_THE_REPORT.items():
        shown = page.locator(f"[data-figure='{label}'] .figure").inner_text()
        within = 0.005 if "." in shown else 0.5
        # The report shows refunds as what was paid back.
        expected = by_year[metric][2025] * (-1 if metric == "refunds" else 1)
        assert float(re.sub(r"[^\d.]", "", shown)) == pytest.approx(expected, abs=within), metric


@pytest.mark.parametrize(
    ("metric", "dimensions"),
    [
        ("net_sales", "shop,store__store_name,shop_order__country,ledger_entry__entry_type"),
        ("revenue", "shop_order__payment_method,shop_order__coupon_code,shop_customer__is_guest"),
        ("margin", "product__category,product__product_name,shop_order__currency_code"),
        ("fees", "fee__source"),
        ("profit", "car__brand,branch__country,car_sale__customer_category"),
    ],
)
def test_dimensions_split_a_metric_and_neither_lose_nor_double_a_row(demo, metric, dimensions):
    rows = query(demo, "--metrics", metric, "--group-by", dimensions)
    total = sum(value for _, value in demo.rows(IN_THE_MARTS[metric] + " group by 1") if value)
    assert all(len({row[name] for row in rows}) > 1 for name in dimensions.split(","))
    assert sum(float(row[metric] or 0) for row in rows) == pytest.approx(float(total), abs=0.001)


def test_the_query_in_the_docs(demo):
    [command] = re.findall(r"^mf query (.*)$", (ROOT / "docs/metrics.md").read_text(), re.M)
    assert len(query(demo, *shlex.split(command))) > 12
