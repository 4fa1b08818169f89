"""The report in a browser. Its figures are compared with SQL on the warehouse."""

import re
import shutil
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

import pytest
from support.samples import dealer_sources
from support.workspace import ROOT, Driver

from starloom.common.errors import SourcesError
from starloom.outputs.pages import wording
from starloom.outputs.report import render_report
from starloom.outputs.report.periods import Period

MARKUP = "</script><script>throw 1</script><img src=x onerror='throw 2'>"
A4_WIDTH = 703
"""In CSS pixels, within the report's margins."""
CUT_OFF = """() => [...document.querySelectorAll("main *")].filter((part) => {
    const box = part.getBoundingClientRect(), card = part.parentElement.closest(".card, main").getBoundingClientRect();
    return box.width && (box.right > card.right + 1 || box.right > innerWidth);
}).map((part) => part.textContent.slice(0, 60))"""
SPLIT_NUMBERS = r"""() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), split = [];
    while (texts.nextNode()) for (const number of texts.currentNode.data.matchAll(/\d[\d,.]+\d/g)) {
        const range = document.createRange();
        range.setStart(texts.currentNode, number.index);
        range.setEnd(texts.currentNode, number.index + number[0].length);
        if (range.getClientRects().length > 1) split.push(number[0]);
    }
    return split;
}"""


@pytest.fixture(scope="module")
def business(tmp_path_factory, mariadb):
    """A shop whose orders of March 2025 have no rate, a dealer, and a payroll that has never loaded."""
    ws = Driver(tmp_path_factory.mktemp("report") / "workspace")
    database = mariadb.database().fill("shop.db", 700)
    escaped = MARKUP.replace("<", "&lt;").replace("'", "''")
    database.sql(f"""
        update oc_product_description set name = if(product_id < 20, 'Twin', '{escaped}');
        update oc_order set currency_code = 'VND' where date_added like '2025-03%';
        update oc_order set currency_code = 'EUR' where currency_code = 'UAH';
        update oc_order set date_added = '0000-00-00', currency_code = 'PLN', order_status_id = 5 where order_id = 1""")
    _, sales, sources = dealer_sources(ws, mariadb, 200)
    sales.sql("update branch set name = 'Centre'; update sale set date = null where idsale = 1")
    shutil.copy(ROOT / "starloom/domains/shop/demo/files/costs.csv", ws.folder)
    files = {"product_costs": {"path": "costs.csv"}, "payroll": {"path": "missing.csv"}}
    ws.configure(sources={"opencart": {"url": database.url()}, **files, **sources}, currency="PLN")
    ws.runner().load(["opencart"])
    database.sql("update oc_order set order_status_id = 11 where date_added like '2025-10-0%'")
    with pytest.raises(SourcesError):
        ws.run()
    ws.write("report.html", render_report(ws.runner().warehouse))
    return ws


@pytest.fixture
def report(business, page):
    page.goto((business.folder / "report.html").as_uri())
    return page


def amount(text):
    text = re.sub(r"[^-\d.]", "", text.replace("\N{MINUS SIGN}", "-"))
    return Decimal(text) if text else None


def rounded(value, places=0):
    return Decimal(value).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def figure(report, name):
    return amount(report.locator(f"[data-figure='{name}'] .figure").inner_text())


def column(report, card, place=-1):
    script = "(rows, place) => rows.map((row) => [...row.cells].at(place).textContent.trim())"
    return report.locator(f"{card} tr:has(td)").evaluate_all(script, place)


@pytest.mark.parametrize(
    ("period", "store", "first_day", "next_day", "first_day_before"),
    [
        (None, None, "2025-12-01", "2026-01-01", "2025-11-01"),
        ("Q2 2025", "Outlet", "2025-04-01", "2025-07-01", "2025-01-01"),
        ("2025", "Default store", "2025-01-01", "2026-01-01", "2024-01-01"),
    ],
)
def test_a_period_and_a_store_have_the_figures_of_sql(
    business, report, period, store, first_day, next_day, first_day_before
):
    def sql(columns, table="fct_orders", day="ordered_at", days=(first_day, next_day)):
        stores = {None: "0, 1", "Default store": "0", "Outlet": "1"}[store]
        where = f"status_class in ('open', 'complete') and store_id in ({stores})"
        where += f" and {day} >= '{days[0]}' and {day} < '{days[1]}'"
        return business.rows(f"select {columns} from marts.{table} where {where}")[0]

    if period:
        report.get_by_label("Period").select_option(label=period)
        report.get_by_label("Store").select_option(label=store)
        report.reload()
    revenue, orders, priced = sql("sum(revenue), count(*), count(revenue)")
    assert (figure(report, "Revenue"), figure(report, "Orders")) == (rounded(revenue), orders)
    assert figure(report, "Average order") == rounded(revenue / priced, 2)
    assert f"revenue over {priced} orders" in report.locator("[data-figure='Average order']").inner_text()
    [before] = sql("sum(revenue)", days=(first_day_before, first_day))
    assert f"{rounded(before):,}" in report.locator("[data-figure=Revenue] [data-role=before]").inner_text()

    margin, goods, without_cost = sql(
        "sum(margin), sum(net + discount), sum(net + discount) filter (cost is null)", "fct_order_lines", "order_date"
    )
    assert figure(report, "Margin") == rounded(margin)
    assert (
        not without_cost
        or f"{rounded(without_cost):,} with no cost" in report.locator("[data-figure=Margin]").inner_text()
    )
    [goods_before] = sql("sum(net + discount)", "fct_order_lines", "order_date", (first_day_before, first_day))
    cards = {"[data-list=Products]": goods, "[data-list=Countries]": revenue, "[data-chart=Revenue]": revenue}
    for card, total in (cards | {"[data-list^=Change] >> nth=0 >>": goods - goods_before}).items():
        amounts = [amount(text) or 0 for text in column(report, card)]
        assert abs(sum(amounts) - total) <= Decimal(len(amounts)) / 2, card


def test_unknown_is_never_zero_and_captions_are_true(business, report):
    assert "the source payroll has not been loaded yet" in report.locator("main").inner_text()
    for card in ("[data-list=Products]", "[data-list=Branches]"):
        assert len(set(labels := column(report, card, 0))) == len(labels) > 3
    assert MARKUP in report.locator("[data-list=Products]").inner_text()
    [(moved,)] = business.rows("select difference from marts.monthly_close where difference != 0")
    assert [amount(text) for text in column(report, "[data-list='Closed months']")] == [rounded(moved, 2)]

    dashboard, cancelled, refunded, revenue, *currencies = map(amount, column(report, "[data-list=Bridge]", 1))
    assert dashboard + cancelled + refunded == revenue == sum(currencies)
    total, *converted = map(amount, column(report, "[data-list=Bridge]", 2)[3:])
    assert None in converted and [(total,)] == business.rows("select sum(revenue) from marts.fct_orders")
    assert total == sum(filter(None, converted))

    report.get_by_label("Period").select_option(label="March 2025")
    assert [figure(report, name) for name in ("Revenue", "Average order", "Margin")] == [None] * 3
    assert set(column(report, "[data-list=Products]")) == {"unknown"}
    [(lines,)] = business.rows("select sum(lines_left_out) from marts.product_sales where month_start = '2025-03-01'")
    assert f"Without {lines} order lines" in report.locator("[data-list=Products]").inner_text()
    assert f"leaves out {figure(report, 'Orders')} orders" in report.locator("[data-slot=shop] .notice").inner_text()

    report.get_by_label("Period").select_option(label="All time")
    [(profit,)] = business.rows("select sum(profit) from marts.fct_sales")
    assert figure(report, "Profit") == rounded(profit)
    assert [column(report, f"[data-chart={name}]", 0)[-1] for name in ("Revenue", "Profit")] == ["No date"] * 2


def test_nothing_is_cut_off_on_a_phone_or_on_paper_and_it_follows_dark_mode(report):
    for period in ("December 2025", "All time"):
        report.emulate_media(media="screen")
        report.get_by_label("Period").select_option(label=period)
        for media, width in (("screen", 320), ("print", A4_WIDTH)):
            report.emulate_media(media=media)
            report.set_viewport_size({"width": width, "height": 800})
            assert report.evaluate(CUT_OFF) == report.evaluate(SPLIT_NUMBERS) == []
    report.emulate_media(media="screen", color_scheme="dark")
    assert report.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(18, 22, 31)"


def test_an_unfinished_period_is_compared_like_for_like():
    spans = Period("quarter", date(2024, 4, 1), as_of=date(2024, 5, 31)).comparisons
    assert [(span.first_day, span.last_day, span.label) for span in spans.values()] == [
        (date(2024, 1, 1), date(2024, 2, 29), "Q1 2024, to 29 Feb"),
        (date(2023, 4, 1), date(2023, 5, 31), "Q2 2023, to 31 May"),
    ]


def test_a_backup_is_known_up_to_its_last_order(ws, page):
    rows = [
        ("2024-01-05", 10),
        ("2024-01-25", 20),
        ("2024-02-05", 40),
        ("2024-02-06", 1),
        ("2024-02-20", 80),
        ("2024-03-05", 60),
    ]
    names = "order_id store_id customer_id total order_status_id currency_code currency_value date_added"
    columns = "`" + names.replace(" ", "`, `") + "`"
    inserts = (
        f"INSERT INTO `oc_order` ({columns}) VALUES ('{number}', '0', '1', '{total}', '5', 'EUR', '1', '{day}');\n"
        for number, (day, total) in enumerate(rows, start=1)
    )
    ws.write("shop.sql", "TRUNCATE TABLE `oc_order`;\n\n" + "".join(inserts) + "\n\n")
    ws.configure(sources={"opencart": {"path": "shop.sql"}})
    ws.run()
    ws.call("report")
    page.goto((ws.folder / "report.html").as_uri())
    assert figure(page, "Revenue") == 121
    page.get_by_label("Period").select_option(label="March 2024 (unfinished)")
    earlier = page.locator("[data-figure=Revenue] .earlier").all_inner_texts()
    assert [" ".join(text.split()) for text in earlier] == [
        "Feb 2024, to 5 Feb €40 +50%",
        "Mar 2023, to 5 Mar no records yet",
    ]


def test_a_figure_is_rounded_once_and_half_away_from_zero():
    assert (wording.percent(845, 10_000), wording.percent(17, 200)) == ("8%", "9%")
    assert [wording.money(Decimal(text), "EUR") for text in ("1862.5", "-0.5", "-0.4")] == [
        "€1,863",
        "\N{MINUS SIGN}€1",
        "€0",
    ]
