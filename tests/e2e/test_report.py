"""The report in a browser. Its figures are compared with SQL on the warehouse."""

import re
import shutil
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from types import SimpleNamespace

import duckdb
import pytest
from support.money import HEADERS
from support.samples import dealer_sources
from support.workspace import ROOT, Driver

from loaders.messages import Message
from starloom.common.errors import SourcesError
from starloom.history.health import Health
from starloom.outputs.pages import wording
from starloom.outputs.report import PERIODS, render_report
from starloom.server.console import documents

MARKUP = "</script><script>throw 1</script><img src=x onerror='throw 2'>"
Q2_AND_Q1 = ("2025-04-01", "2025-07-01", "2025-01-01")
PAYPAL = """
2025-02-01,Express Checkout Payment,PLN,100,-3,97,A,,
2025-02-20,General Withdrawal,PLN,-60,0,-60,B,,
2025-03-05,Express Checkout Payment,VND,90000,-3000,87000,C,,
2025-04-05,Express Checkout Payment,VND,90000,-3000,87000,D,,
2025-04-30,Express Checkout Payment,PLN,200,-5,195,E,,"""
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
    """Two shops with the same ids, PayPal, a dealer, and an unloaded payroll.

    The first shop has no rate for the orders of March 2025, and for a third of April's. One in July is in billions.
    """
    ws = Driver(tmp_path_factory.mktemp("report") / "workspace")
    database = mariadb.database().fill("shop.db", 700)
    uk = {"kind": "opencart", "url": mariadb.database().fill("uk.db", 300).url(), "status_classes": {17: "complete"}}
    escaped = MARKUP.replace("<", "&lt;").replace("'", "''")
    database.sql(f"""
        update oc_product_description set name = if(product_id < 20, 'Twin', '{escaped}');
        update oc_order set currency_code = 'VND'
        where date_added like '2025-03%' or date_added like '2025-04%' and order_id % 3 = 0;
        update oc_order set currency_code = 'EUR' where currency_code = 'UAH';
        update oc_order set currency_code = 'EUR', currency_value = 9000000, order_status_id = 5
        where date_added like '2025-07%' order by total desc limit 1;
        update oc_order set date_added = '0000-00-00', currency_code = 'PLN', order_status_id = 5 where order_id = 1""")
    _, sales, sources = dealer_sources(ws, mariadb, 200)
    sales.sql("update branch set name = 'Centre'; update sale set date = null where idsale = 1")
    shutil.copy(ROOT / "starloom/domains/shop/demo/files/costs.csv", ws.folder)
    ws.write("paypal.csv", HEADERS["paypal"] + PAYPAL)
    files = {
        "paypal": {"path": "paypal.csv"},
        "product_costs": {"path": "costs.csv"},
        "payroll": {"path": "missing.csv"},
    }
    ws.configure(sources={"opencart": {"url": database.url()}, "uk": uk, **files, **sources}, currency="PLN")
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


def shown(report, name):
    return report.locator(f"[data-figure='{name}'] .figure").inner_text()


def figure(report, name):
    return amount(shown(report, name))


def column(report, card, place=-1):
    script = "(rows, place) => rows.map((row) => [...row.cells].at(place).textContent.trim())"
    return report.locator(f"{card} tr:has(td)").evaluate_all(script, place)


@pytest.mark.parametrize(
    ("period", "pick", "picked", "first_day", "next_day", "first_day_before"),
    [
        (None, None, "true", "2025-12-01", "2026-01-01", "2025-11-01"),
        ("Q2 2025", "Shop (opencart): Outlet", "shop = 'opencart' and store_id = 1", *Q2_AND_Q1),
        ("Q2 2025", "Shop (uk): Default store", "shop = 'uk' and store_id = 0", *Q2_AND_Q1),
        ("2025", "Shop (opencart)", "shop = 'opencart'", "2025-01-01", "2026-01-01", "2024-01-01"),
    ],
)
def test_a_period_and_a_shop_or_a_store_have_the_figures_of_sql(
    business, report, period, pick, picked, first_day, next_day, first_day_before
):
    def sql(columns, table="fct_orders", day="ordered_at", days=(first_day, next_day)):
        where = f"is_revenue and {picked} and {day} >= '{days[0]}' and {day} < '{days[1]}'"
        return business.rows(f"select {columns} from marts.{table} where {where}")[0]

    if period:
        report.get_by_label("Period").select_option(label=period)
        report.locator("#store").select_option(label=pick)
        report.reload()
        report.wait_for_selector("#period:enabled")
    revenue, orders, priced = sql("sum(revenue), count(*), count(revenue)")
    assert (figure(report, "Revenue"), figure(report, "Orders")) == (rounded(revenue), orders)
    assert figure(report, "Average order") == rounded(revenue / priced, 2)
    assert f"revenue over {priced} orders" in report.locator("[data-figure='Average order']").inner_text()
    [before] = sql("sum(revenue)", days=(first_day_before, first_day))
    assert f"{rounded(before):,}" in report.locator("[data-figure=Revenue] [data-role=before]").inner_text()

    margin, goods, without_cost = sql(
        "sum(margin_after_returns), sum(net_goods), sum(net_goods) filter (cost is null)",
        "fct_order_lines",
        "order_date",
    )
    assert figure(report, "Margin") == rounded(margin)
    assert (
        not without_cost
        or f"{rounded(without_cost):,} with no cost" in report.locator("[data-figure=Margin]").inner_text()
    )
    [(net_sales, refunds)] = business.rows(
        f"select sum(net_sales), sum(refunds) from marts.daily_sales where {picked}"
        f" and sales_date >= '{first_day}' and sales_date < '{next_day}'"
    )
    assert (figure(report, "Net sales"), figure(report, "Refunds")) == (rounded(net_sales), rounded(-refunds))
    # A product's change is known only where all of its lines are.
    [(change,)] = business.rows(f"""
        select sum(change) from (
            select sum(if(order_date < '{first_day}', -net_goods, net_goods)) as change from marts.fct_order_lines
            where is_revenue and {picked} and order_date >= '{first_day_before}' and order_date < '{next_day}'
            group by shop, product_key having count(net_goods) = count(*)
        )""")
    cards = {"[data-list=Products]": goods, "[data-list=Countries]": revenue, "[data-chart='Net sales']": net_sales}
    for card, total in (cards | {"[data-list^=Change] >> nth=0 >>": change}).items():
        amounts = [amount(text) or 0 for text in column(report, card)]
        assert abs(sum(amounts) - total) <= Decimal(len(amounts)) / 2, card


@pytest.mark.parametrize(("pick", "shops"), [("All shops", ["opencart", "uk"]), ("Shop (uk): Market stall", ["uk"])])
def test_tax_is_summed_over_the_picked_shops_and_each_has_its_own_bridge(business, report, pick, shops):
    report.get_by_label("Period").select_option(label="Q2 2025")
    report.locator("#store").select_option(label=pick)
    taxes = business.rows(
        f"select sum(tax_charged) from marts.tax_by_quarter where quarter_start = '2025-04-01' and shop in {shops}"
        " group by country, tax_name, currency_code order by country, tax_name, currency_code"
    )
    assert [*map(amount, column(report, "[data-list=Tax]", 1))][:-1] == [rounded(tax, 2) for (tax,) in taxes]
    *in_euros, total = map(amount, column(report, "[data-list=Tax]"))
    assert total == sum(filter(None, in_euros)) > 0
    [(tax,)] = business.rows(
        f"select sum(tax) from marts.fct_sales_ledger where quarter_start = '2025-04-01' and shop in {shops}"
    )
    *rows, total = map(amount, column(report, "[data-list='VAT return']"))
    assert total == sum(filter(None, rows)) == tax
    assert report.locator("[data-list=Bridge]:visible").count() == len(shops)
    for shop in shops:
        card = f"[data-source={shop}] [data-list=Bridge]"
        stored, converted = ([*map(amount, column(report, card, place))] for place in (1, 2))
        total = [label.startswith("Revenue") for label in column(report, card, 0)].index(True)
        sums = "sum(opencart_total_sales), sum(revenue_stored), sum(revenue)"
        [expected] = business.rows(f"select {sums} from marts.sales_reconciliation where shop = '{shop}'")
        assert (stored[0], stored[total], converted[total]) == expected
        assert sum(stored[:total]) == stored[total] == sum(stored[total + 1 :])
        assert converted[total] == sum(filter(None, converted[total + 1 :]))
        assert shop == "uk" or (total == 6 and None in converted[total:])


@pytest.mark.parametrize("month", ["2025-02", "2025-03", "2025-04"])
def test_without_rates_each_figure_is_unknown_or_starred_and_never_zero(business, report, month):
    def expected(column, rows, by="1", places=0):
        """The text of each group's sum."""
        sums = business.rows(f"select {by}, sum({column}), count({column}) < count(*) from marts.{rows} group by 1")
        return {
            key: wording.money(total, "PLN", places) + "*" * (is_partial and total is not None)
            for key, total, is_partial in sums
        }

    def listed(card):
        return dict(zip(column(report, card, 0), column(report, card), strict=True))

    # A link to another period works in the tab that is open.
    report.wait_for_selector("#period:enabled")
    report.goto(f"{report.url}#period={month}&store=opencart")
    report.get_by_role("heading", name=f"Shop (opencart): {date.fromisoformat(month + '-01'):%B %Y}").wait_for()
    orders = f"fct_orders where is_revenue and shop = 'opencart' and strftime(ordered_at, '%Y-%m') = '{month}'"
    lines = f"fct_order_lines where is_revenue and shop = 'opencart' and order_month = '{month}-01'"
    ledger = f"fct_sales_ledger where shop = 'opencart' and entry_month = '{month}-01'"
    assert shown(report, "Net sales") == expected("net_sales", ledger)[1]
    assert shown(report, "Refunds") == expected("-net_sales", f"{ledger} and entry_type = 'refund'").get(1, "PLN\xa00")
    assert shown(report, "Margin") == expected("margin_after_returns", lines)[1]
    assert shown(report, "Revenue") == (revenue := expected("revenue", orders)[1])
    assert (revenue == "unknown", revenue[-1] == "*") == (month == "2025-03", month == "2025-04")
    assert amount(revenue) is None or shown(report, "Average order").endswith("*") == revenue.endswith("*")

    days = expected("net_sales", ledger, "strftime(entry_date, '%-d %b')")
    bars = {label.partition(" without")[0]: text for label, text in listed("[data-chart='Net sales']").items()}
    assert bars == dict.fromkeys(bars, "PLN\xa00") | days
    for kind, ending in (("unknown", "unknown"), ("partial", "*")):
        drawn = report.locator(f"[data-chart='Net sales'] .bars .{kind}")
        assert drawn.count() == sum(text.endswith(ending) for text in days.values())
    countries = {name: text for name, text in listed("[data-list=Countries]").items() if " other " not in name}
    assert countries and countries.items() <= expected("revenue", orders, "country").items()
    products = column(report, "[data-list=Products]")
    assert any(text[-1] in "*n" for text in products) == (month != "2025-02")
    [(tax, left_out)] = business.rows(f"select sum(tax), count(*) - count(tax) from marts.{ledger}")
    assert column(report, "[data-list='VAT return']")[-1] == wording.money(tax, "PLN", 2) + "*" * bool(left_out and tax)
    [(closed,)] = business.rows(
        f"select revenue_at_close from marts.monthly_close where shop = 'opencart' and month_start = '{month}-01'"
    )
    assert wording.money(closed, "PLN") == revenue.rstrip("*")

    # What sold in March did not fall to nothing.
    if month == "2025-03":
        sold = set(column(report, "[data-list=Products]"))
        [(gone,)] = business.rows(
            "select sum(net_goods) from marts.product_sales where shop = 'opencart' and month_start = '2025-02-01'"
            f" and product_key not in (select product_key from marts.{lines})"
        )
        *falls, rest = column(report, "[data-list^=Change] >> nth=0 >>")
        assert sold == {rest} == {"unknown"} and abs(sum(map(amount, falls)) + gone) < 3
    fees = {"2025-02": "PLN\xa03.00", "2025-03": "unknown", "2025-04": "PLN\xa05.00*"}
    assert shown(report, "Fees") == fees[month]


def test_money_goes_from_sales_to_the_payouts_as_far_as_the_files_reach(business, report):
    report.get_by_label("Period").select_option(label="February 2025")
    *lines, paid_out = map(amount, column(report, "[data-list='To the bank']"))
    assert sum(lines) == paid_out == 60 and rounded(lines[0]) == figure(report, "Net sales") and -3 in lines
    assert column(report, "[data-list=Payouts]", 0) == ["PayPal 1 sent"]
    report.get_by_label("Period").select_option(label="May 2025")
    money = report.locator("[data-slot=journal-period]")
    assert "to 30 April 2025, so this period is unknown" in money.inner_text() and not money.locator(".card").count()


def test_captions_are_true(business, report):
    report.get_by_label("Period").select_option(label="All time")
    assert all(
        re.search(r" · (opencart|uk)|other products", each) for each in column(report, "[data-list=Products]", 0)
    )
    report.get_by_label("Period").select_option(label="December 2025")
    report.locator("#store").select_option(label="Shop (opencart)")
    assert "the source payroll has not been loaded yet" in report.locator("main").inner_text()
    for card in ("[data-list=Products]", "[data-list=Branches]"):
        assert len(set(labels := column(report, card, 0))) == len(labels) > 3
    assert MARKUP in report.locator("[data-list=Products]").inner_text()
    [(moved,)] = business.rows("select difference from marts.monthly_close where difference != 0")
    assert [amount(text) for text in column(report, "[data-list='Closed months']")] == [rounded(moved, 2)]
    [(ids,)] = business.rows("select string_agg(order_id, ', ' order by order_id) from marts.fct_order_changes")
    assert f"Refunded: orders {ids}" in report.locator("[data-list='Closed months']").first.inner_text()

    report.get_by_label("Period").select_option(label="March 2025")
    assert figure(report, "Average order") is None
    march = "month_start = '2025-03-01' and shop = 'opencart'"
    [(lines,)] = business.rows(f"select sum(lines_left_out) from marts.product_sales where {march}")
    assert f"Without {lines} order lines" in report.locator("[data-list=Products]").inner_text()
    assert f"leaves out {figure(report, 'Orders')} orders" in report.locator("[data-slot=shop] .notice").inner_text()

    report.get_by_label("Period").select_option(label="All time")
    [(profit,)] = business.rows("select sum(profit) from marts.fct_sales")
    assert figure(report, "Profit") == rounded(profit)
    assert [column(report, f"[data-chart='{name}']", 0)[-1] for name in ("Net sales", "Profit")] == ["No date"] * 2


def test_nothing_is_cut_off_on_a_phone_or_on_paper_and_it_follows_dark_mode(report):
    for period in ("December 2025", "July 2025", "All time"):
        report.emulate_media(media="screen")
        report.get_by_label("Period").select_option(label=period)
        for media, width in (("screen", 320), ("print", A4_WIDTH)):
            report.emulate_media(media=media)
            report.set_viewport_size({"width": width, "height": 800})
            assert report.evaluate(CUT_OFF) == report.evaluate(SPLIT_NUMBERS) == []
    assert figure(report, "Revenue") > 10**9
    report.emulate_media(media="screen", color_scheme="dark")
    assert report.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(18, 22, 31)"


def test_an_unfinished_period_is_compared_like_for_like():
    db = duckdb.connect().execute(PERIODS["create"].format(days="2024-04-01", as_ofs="2024-05-31", no_date=date.min))
    [(spans,)] = db.sql("select comparisons from report_periods where kind = 'quarter'").fetchall()
    assert [tuple(span.values()) for span in spans.values()] == [
        (date(2024, 1, 1), date(2024, 2, 29), "Q1 2024, to 29 Feb"),
        (date(2023, 4, 1), date(2023, 5, 31), "Q2 2023, to 31 May"),
    ]


def backup(rows):
    """Of a shop with only orders, each with its day, its total and its store."""
    names = "order_id store_id customer_id total order_status_id currency_code currency_value date_added"
    columns = "`" + names.replace(" ", "`, `") + "`"
    inserts = (
        f"INSERT INTO `oc_order` ({columns}) VALUES ('{key}', '{store}', '1', '{total}', '5', 'EUR', '1', '{day}');\n"
        for key, (day, total, store) in enumerate(rows, start=1)
    )
    return "TRUNCATE TABLE `oc_order`;\n\n" + "".join(inserts) + "\n\n"


def test_a_backup_is_known_up_to_its_last_order_also_beside_newer_sources(ws, mariadb, page):
    def opens():
        ws.run()
        ws.call("report")
        page.goto((ws.folder / "report.html").as_uri())

    def earlier(name="Revenue"):
        return [" ".join(text.split()) for text in page.locator(f"[data-figure={name}] .earlier").all_inner_texts()]

    days = ["2024-01-05", "2024-01-25", "2024-02-05", "2024-02-06", "2024-02-20", "2024-03-05"]
    totals = "TRUNCATE TABLE `oc_order_total`;\n\n" + "".join(
        "INSERT INTO `oc_order_total` (`order_total_id`, `order_id`, `code`, `title`, `value`)"
        f" VALUES ('{key}', '1', '{code}', '', '10');\n"
        for key, code in enumerate(("sub_total", "total"), start=1)
    )
    ws.write("shop.sql", backup(zip(days, [10, 20, 40, 1, 80, 60], [0, 0, 0, 1, 0, 0], strict=True)) + totals + "\n\n")
    ws.write("refunds.csv", "order_id,date,amount\n1,2024-07-03,4")
    files = {"opencart": {"path": "shop.sql"}, "refunds": {"path": "refunds.csv"}}
    ws.configure(sources=files | dealer_sources(ws, mariadb, 100)[2])
    opens()
    assert figure(page, "Revenue") == 121 and "opencart" not in page.locator("main").inner_text()
    page.get_by_label("Store").select_option(label="Store 1")
    assert figure(page, "Revenue") == 1
    page.get_by_label("Period").select_option(label="March 2024 (unfinished)")
    assert "Shop: March 2024 Store 1" in page.locator("h2").first.inner_text()
    assert (figure(page, "Revenue"), earlier()[0]) == (0, "Feb 2024, to 5 Feb €0")
    page.get_by_label("Store").select_option(label="All stores")
    assert (alone := earlier()) == ["Feb 2024, to 5 Feb €40 +50%", "Mar 2023, to 5 Mar no records yet"]
    # The dealer's months are whole, wherever the shop's backup ends.
    [(february,)] = ws.rows("select sum(profit) from marts.monthly_profit where sales_month = '2024-02-01'")
    assert earlier("Profit")[0].startswith(f"Feb 2024 {rounded(february):,} ")
    page.get_by_label("Period").select_option(label="June 2024")
    assert (shown(page, "Net sales"), shown(page, "Orders")) == ("unknown", "unknown")
    page.get_by_label("Period").select_option(label="Q3 2024")
    assert (shown(page, "Refunds"), shown(page, "Orders")) == ("€4*", "unknown")

    ws.write("uk.sql", backup([("2024-02-10", 500, 0), ("2024-03-20", 700, 0), ("2024-04-02", 9, 0)]))
    ws.configure(sources=ws.config["sources"] | {"uk": {"kind": "opencart", "path": "uk.sql"}})
    opens()
    assert shown(page, "Revenue") == "€760*" and not page.locator("[data-slot=shop] [data-list^=Change]").count()
    assert "Shop (opencart) is known only up to 5 March 2024" in page.locator("[data-slot=shop]").inner_text()
    page.locator("#store").select_option(label="Shop (opencart)")
    assert (figure(page, "Revenue"), earlier()) == (60, alone)
    # Without the orders' totals there are no net sales to draw.
    page.locator("#store").select_option(label="Shop (uk)")
    assert shown(page, "Net sales") == "unknown" and "€700" in column(page, "[data-chart=Revenue]")


def test_the_console_renders_it_again_only_after_a_change(ws, retail, monkeypatch):
    def render(warehouse, **options):
        pages.append(render_report(warehouse, **options))
        return pages[-1]

    ws.run()
    pages, warehouse = [], ws.runner().warehouse
    service = SimpleNamespace(workspace=warehouse.workspace, warehouse=warehouse)
    monkeypatch.setattr(documents, "render_report", render)
    assert documents.report(service).body == documents.report(service).body and len(pages) == 1
    Health(warehouse.workspace).set_run_failure(Message("report_lacks_figures"))
    assert b"The last run failed" in documents.report(service).body
    retail.sql("update ORDER_STATUS set Status = 'Lost'")
    ws.run()
    assert b"Lost" in documents.report(service).body and len(pages) == 3


def test_a_figure_is_rounded_once_and_half_away_from_zero():
    assert (wording.percent(845, 10_000), wording.percent(17, 200)) == ("8%", "9%")
    assert [wording.money(Decimal(text), "EUR") for text in ("1862.5", "-0.5", "-0.4")] == [
        "€1,863",
        "\N{MINUS SIGN}€1",
        "€0",
    ]
