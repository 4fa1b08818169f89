"""A month closes on what is known, keeps the revenue at which it was published, and can be opened again."""

import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest
from support.backups import mysqldump
from support.shops import empty_shop

from loaders.landing import raw_table
from loaders.landing.raw_table import utc_now
from starloom.domains.shop import loading, reopening

ADD = "insert into oc_order (order_id, total, order_status_id, currency_code, date_added) values "
WORKING_FILE = ".starloom/warehouse.duckdb"
FIRST_OPEN_MONTH = "select max(first_open_month) from raw.settings__closing__history"
CHANGES = "select order_id, what_happened from marts.fct_order_changes"


@pytest.fixture
def shop(ws):
    def run_script(script):
        with closing(sqlite3.connect(ws.folder / "shop.db")) as db:
            db.executescript(script)

    run_script(empty_shop(details=False).replace(" engine InnoDB", ""))
    ws.configure(sources={"opencart": {"url": "sqlite:///shop.db"}})
    return run_script


def test_a_month_waits_for_a_status_stays_closed_and_opens_again_beside_a_users_monthly_close(ws, shop):
    def run(**status_classes):
        classes = {int(name[1:]): value for name, value in status_classes.items()}
        ws.configure(sources={"opencart": {"url": "sqlite:///shop.db", "status_classes": classes}})
        assert not ws.run().notes
        return months()

    def months():
        return ws.rows("select revenue_at_close, revenue from marts.starloom_monthly_close order by month_start")

    shop(ADD + "(1, 100, 5, 'EUR', '2017-05-10'), (2, 20, 5, 'EUR', '2017-06-10'), (3, 3, 40, 'EUR', '2017-06-11')")
    ws.write("models/monthly_close.sql", "select 1 as step")
    assert run() == [(100, 100), (None, 23)]
    assert run(s40="cancelled") == [(100, 100), (20, 20)] and ws.rows(CHANGES) == []
    shop("update oc_order set total = 90 where order_id = 1")
    assert run(s40="open") == [(100, 90), (20, 23)]
    assert set(ws.rows(CHANGES)) == {(1, "amount changed"), (None, "restated")}

    assert "such as 2025-11" in ws.call("reopen", "June", expect=2)
    ws.call("reopen", "2017-06")
    assert months() == [(100, 90), (None, 23)] and ws.rows(CHANGES) == [(1, "amount changed")]
    assert run(s40="open") == [(100, 90), (23, 23)]

    # June's close is only in what was published, and the class changes before anything else is built.
    ws.configure(sources={"opencart": {"url": "sqlite:///shop.db", "status_classes": {40: "cancelled"}}})
    ws.call("reopen", "2017-07")
    assert run(s40="cancelled") == [(100, 90), (23, 20)]


def test_a_close_under_a_clock_that_was_ahead_is_void(ws, shop, monkeypatch):
    def load_in(days, command=ws.load):
        with monkeypatch.context() as patched:
            for module in (raw_table, loading, reopening):
                patched.setattr(module, "utc_now", lambda: utc_now() + timedelta(days))
            return [note.code for note in command().notes]

    today = utc_now().date()
    shop(ADD + f"(1, 100, 5, 'EUR', '2017-05-10'), (2, 20, 5, 'EUR', '{today}')")
    load_in(0)
    [(first_open_month,)] = ws.rows(FIRST_OPEN_MONTH, WORKING_FILE)
    assert load_in(-400) == [] and ws.rows(FIRST_OPEN_MONTH, WORKING_FILE) == [(first_open_month,)], "a clock behind"
    shop("update oc_order set total = 25 where order_id = 2")
    load_in(366)
    assert ws.rows(FIRST_OPEN_MONTH, WORKING_FILE) > [(today,)]

    assert load_in(0) == ["future_closes_void"] and ws.rows(FIRST_OPEN_MONTH, WORKING_FILE) == [(first_open_month,)]
    # The month then closes in its own time, and the edit of order 2 came before that.
    assert load_in(40, ws.run) == []
    assert ws.rows("select revenue_at_close from marts.monthly_close order by month_start") == [(100,), (25,)]
    assert ws.rows(CHANGES) == []


@pytest.mark.parametrize(("dumped", "first_open_month"), [(b"", 11), (b" on 2017-12-06  1:00:00", 12)])
def test_a_backup_closes_only_the_months_that_it_reaches(ws, mariadb, dumped, first_open_month):
    rows = ADD + "(1, 100, 5, 'EUR', '2017-10-10'), (2, 20, 5, 'EUR', '2017-11-14')"
    dump = mysqldump(mariadb.database(empty_shop(details=False) + rows))
    ws.write("shop.sql", re.sub(rb"(?<=Dump completed).*", dumped, dump))
    ws.configure(sources={"opencart": {"path": "shop.sql"}})
    assert "opencart: read from shop.sql" in ws.call("load")
    assert ws.rows(FIRST_OPEN_MONTH, WORKING_FILE) == [(date(2017, first_open_month, 1),)]
