from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from dateutil.relativedelta import relativedelta
from support.frankfurter import frankfurter as stand_in
from support.shops import empty_shop
from support.statements import Entry, mt940

from starloom.domains.shop import ecb, fetching, frankfurter

# The first Monday that is well past the packaged history.
MONDAY = date.fromisoformat(max(ecb.history()["date"].to_pylist())) + timedelta(15)
MONDAY -= timedelta(MONDAY.weekday())
FRIDAY, TUESDAY = str(MONDAY - timedelta(3)), str(MONDAY + timedelta(1))
PRICES = "select total_eur, eur_rate_origin from marts.fct_orders order by order_id"


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(frankfurter._get.retry, "sleep", lambda seconds: None)
    monkeypatch.setattr(fetching, "utc_now", lambda: datetime.fromisoformat(TUESDAY))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with stand_in() as service:
        yield service


def shop_with(ws, mariadb, service, *orders, **rates):
    shop = mariadb.database(empty_shop(details=False))
    for number, order in enumerate(orders, start=1):
        add_order(shop, number, *order)
    ws.configure(sources={"opencart": {"url": shop.url()}, "rates": {"url": service.url, **rates}})
    return shop


def add_order(shop, number, currency, day):
    columns = "order_id, total, order_status_id, currency_code, date_added"
    shop.sql(f"insert into oc_order ({columns}) values ({number}, 100, 5, '{currency}', '{day}')")


def test_an_order_is_repriced_once_and_history_then_stands(ws, mariadb, service):
    shop = shop_with(ws, mariadb, service, ("USD", MONDAY), ("UAH", "2024-03-01"))
    service.failures = [503] * 3
    assert "rate service" in str(ws.run().notes[0])
    assert ws.rows(PRICES) == [(None, None)] * 2
    assert ws.rows("select sum(orders_without_rate) from marts.daily_sales") == [(2,)]

    service.ecb, service.blended = {"USD": {FRIDAY: 1.25}}, {"USD": {str(MONDAY): 9}, "UAH": {"2024-03-01": 40}}
    service.failures = [503]
    assert not ws.run().notes
    assert ws.rows(PRICES) == [(80, "ecb"), (Decimal("2.5"), "blended")]

    service.ecb["USD"][str(MONDAY)] = 2
    ws.run()
    assert ws.rows(PRICES)[0] == (50, "ecb")

    service.ecb["USD"] |= {str(MONDAY): 5, TUESDAY: 4}
    service.blended["UAH"]["2024-03-01"] = 50
    add_order(shop, 3, "USD", TUESDAY)
    ws.run(full_refresh=True)
    assert ws.rows(PRICES) == [(50, "ecb"), (Decimal("2.5"), "blended"), (25, "ecb")]
    service.asked.clear()
    assert ws.run().status == "unchanged" and not service.asked


def test_only_what_orders_need_and_nothing_else_has_is_asked_for(ws, mariadb, service):
    ws.write("rates.csv", "date,currency,units_per_eur\n2024-03-01,KZT,490\n")
    covered = [("USD", "2024-03-03"), ("EUR", MONDAY), ("GBP", MONDAY), ("KZT", "2024-03-02"), ("", MONDAY)]
    lacking = [("RUB", "2023-01-09"), ("RUB", "2023-01-12"), ("RUB", "2024-06-03"), ("XYZ", "2024-03-01")]
    shop_with(
        ws,
        mariadb,
        service,
        *covered,
        *lacking,
        ("CHF", MONDAY),
        ("CHF", TUESDAY),
        fixed={"GBP": 1.2},
        path="rates.csv",
    )
    service.ecb = {"CHF": {FRIDAY: 0.9, TUESDAY: 0.95}}
    assert not ws.load().notes
    assert service.asked == [
        ("CHF", "ECB", str(MONDAY - timedelta(7)), TUESDAY),
        ("RUB", "blended", "2023-01-02", "2023-01-12"),
        ("RUB", "blended", "2024-05-27", "2024-06-03"),
        ("XYZ", "blended", "2024-02-23", "2024-03-01"),
    ]
    service.asked.clear()
    ws.load()
    assert {currency for currency, *_ in service.asked} == {"RUB", "XYZ"}, "a holiday is not asked for again"


def test_neither_an_empty_answer_nor_a_wrong_path_is_final_and_the_reporting_currency_is_fetched(ws, mariadb, service):
    shop_with(ws, mariadb, service, ("EUR", "2024-03-01"))
    ws.configure(**ws.config, currency="UAH")
    service.failures = [404]
    assert "404" in str(ws.load().notes[0])
    assert not ws.load().notes
    service.blended = {"UAH": {"2024-03-01": 40}}
    ws.run()
    assert ws.rows("select total, total_eur from marts.fct_orders") == [(4000, 100)]


def test_the_rate_that_ends_a_quarter_is_fetched_once_it_is_out(ws, mariadb, service, monkeypatch):
    last_day = MONDAY + relativedelta(months=-MONDAY.month % 3, day=31)
    shop_with(ws, mariadb, service, ("USD", MONDAY))
    service.ecb = {"USD": {str(MONDAY): 1.25}}
    monkeypatch.setattr(fetching, "utc_now", lambda: datetime.fromisoformat(str(last_day + timedelta(1))))
    ws.load()
    service.ecb["USD"][str(last_day + timedelta(2))] = 2
    ws.load()
    fetched = ws.rows("select date from raw.rates__fetched order by 1", ".starloom/warehouse.duckdb")
    assert fetched == [(MONDAY,), (last_day + timedelta(2),)]
    service.asked.clear()
    ws.load()
    assert not service.asked


def test_many_scattered_days_take_few_requests():
    days = [date(2010, 1, 1) + timedelta(30 * number) for number in range(150)]
    spans = fetching.spans(days)
    assert len(spans) <= fetching.MOST_SPANS
    assert all(any(first <= day - timedelta(7) and day <= last for first, last in spans) for day in days)


def test_rates_are_fetched_for_the_orders_of_each_shop_and_for_the_currencies_of_costs(ws, mariadb, service):
    shop_with(ws, mariadb, service, ("UAH", "2024-03-01"))
    add_order(second := mariadb.database(empty_shop(details=False)), 1, "VND", "2024-09-02")
    ws.write("costs.csv", "model,cost,currency\nshirt,5,\nbook,5,kzt\n")
    more = {"vn": {"kind": "opencart", "url": second.url()}, "product_costs": {"path": "costs.csv", "currency": "GEL"}}
    ws.configure(sources=ws.config["sources"] | more)
    service.blended = {code: {"2024-03-01": 2, "2024-09-02": 3} for code in ("UAH", "VND", "KZT", "GEL")}
    ws.load()
    fetched = "select currency, list(month(date) order by date) from raw.rates__fetched group by 1 order by 1"
    assert ws.rows(fetched, ".starloom/warehouse.duckdb") == [
        ("GEL", [3, 9]),
        ("KZT", [3, 9]),
        ("UAH", [3]),
        ("VND", [9]),
    ]


def test_money_at_the_bank_gets_its_rate_with_no_shop(ws, service):
    day = (MONDAY - date(2025, 5, 31)).days
    ws.write("dollars.sta", mt940(0, [Entry(day, 100)], currency="USD"))
    ws.configure(sources={"bank": {"path": "dollars.sta"}, "rates": {"url": service.url}})
    service.ecb = {"USD": {str(MONDAY): 1.25}}
    ws.run()
    assert ws.rows("select debit from marts.fct_journal where account = 'bank'") == [(80,)]
