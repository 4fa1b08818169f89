"""Several shops in one workspace: how they are listed, added, loaded and removed. The proofs hold their figures."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from support.shops import empty_shop
from support.workspace import ROOT

from loaders.errors import SettingError
from starloom.common.errors import SourcesError
from starloom.common.progress import Progress
from starloom.domains.shop.reopening import Reopen
from starloom.setup.add import add_source
from starloom.setup.remove import plan_removal, remove_source
from starloom.warehouse.state import BuildState
from starloom.warehouse.working_file import open_working_file
from starloom.workspace.folder import Workspace
from starloom.workspace.project import GENERATED, Project

WORKING_FILE = ".starloom/warehouse.duckdb"
ADD = "insert into oc_order (order_id, total, order_status_id, currency_code, date_added, payment_country) values "
ORDERS = {
    "opencart": "(1, 100, 5, 'EUR', '2017-05-10', 'Germany'), (2, 20, 17, 'EUR', '2017-06-10', 'Germany')",
    "uk": "(1, 7, 5, 'EUR', '2017-05-11', 'Only in uk'), (2, 3, 17, 'EUR', '2017-06-11', 'Only in uk')",
}
FIRST = {"url": "sqlite:///opencart.db", "status_classes": {17: "open"}}
UK = {"kind": "opencart", "url": "sqlite:///uk.db", "status_classes": {17: "cancelled"}}


def change(ws, shop, script):
    with closing(sqlite3.connect(ws.folder / f"{shop}.db")) as db:
        db.executescript(script)


@pytest.fixture
def ws(ws):
    for shop, orders in ORDERS.items():
        change(ws, shop, empty_shop(details=False).replace(" engine InnoDB", "") + ADD + orders)
    ws.configure(sources={"opencart": FIRST, "uk": UK})
    return ws


def test_removing_a_shop_erases_it_and_leaves_the_others_closes_and_history(ws):
    months = "select shop, revenue_at_close, revenue from marts.monthly_close order by shop, month_start"
    sources = {"opencart": FIRST, "uk": UK | {"refunds": {9: {"2017-05-20": "1.50"}}}}
    ws.configure(sources=sources, exports=[{"model": "fct_orders", "path": "orders.csv"}])
    ws.write("models/all_orders.sql", "select count(*) as n from {{ ref('fct_orders') }}")
    ws.write("models/british.sql", "select order_id from {{ source('uk', 'order') }}")
    ws.run()
    assert ws.rows(months) == [("opencart", 100, 100), ("opencart", 20, 20), ("uk", 7, 7), ("uk", 0, 0)]
    history = ws.rows("from raw.opencart__order__history")
    with pytest.raises(SettingError, match=r"read uk: british\."):
        plan_removal(Workspace(ws.folder), "uk", Progress())

    # The closes are only in what was published, and a class changes in the same step.
    (ws.folder / "models/british.sql").unlink()
    ws.configure(**ws.config | {"sources": sources | {"opencart": FIRST | {"status_classes": {17: "cancelled"}}}})
    ws.call("remove", "uk", "--yes")
    assert ws.rows(months) == [("opencart", 100, 100), ("opencart", 20, 0)]
    assert ws.rows("from raw.opencart__order__history") == history and ws.rows("from marts.all_orders") == [(2,)]
    for (table,) in ws.rows("select table_name from duckdb_tables() where schema_name = 'raw'"):
        assert not table.startswith("uk__")
        assert not table.startswith("settings__") or "'uk'" not in str(ws.rows(f"from raw.{table}")), table
    assert ws.files_holding("Only in uk") == ["uk.db"]


def test_a_shop_that_never_loaded_stops_no_other_and_one_that_is_not_listed_is_in_no_figure(ws):
    ws.configure(sources={"opencart": FIRST})
    ws.load()
    ws.configure(sources={"uk": UK, "no": UK | {"url": "sqlite:///missing.db"}})
    with pytest.raises(SourcesError) as raised:
        ws.run()
    assert raised.value.exit_code == 3 and ws.problems("no") == [("no", "stale source")]
    for mart in ("fct_orders", "monthly_close"):
        assert ws.rows(f"select shop, sum(revenue) from marts.{mart} group by shop") == [("uk", 7)]

    # With no shop listed, the marts stay as they were. So they must go with the shop whose rows they have.
    ws.configure(sources={})
    ws.call("remove", "uk", "--yes")
    assert ws.files_holding("Only in uk") == ["uk.db"]


def test_each_shop_closes_and_opens_its_own_months(ws):
    def first_open_months():
        return dict(ws.rows("from raw.settings__closing", WORKING_FILE))

    def reopen(*arguments):
        runner = ws.runner()
        with open_working_file(runner.workspace) as store:
            Reopen.parse(*arguments)(BuildState(runner.warehouse, store))

    ws.configure(sources={"opencart": FIRST, "uk": UK | {"close_after": "100d"}})
    ws.load()
    closed = first_open_months()
    assert closed["uk"] < closed["opencart"]
    reopen("2017-06", "uk")
    ws.runner(full_refresh=True).load(["opencart"])
    assert first_open_months() == closed | {"uk": date(2017, 6, 1)}
    reopen("2017-05")
    ws.runner().load(["uk"])
    assert first_open_months() == closed | {"opencart": date(2017, 5, 1)}
    with pytest.raises(SettingError, match="unknown shop 'de'"):
        reopen("2017-05", "de")


def test_add_knows_a_shop_and_one_that_is_there_twice_is_refused_or_a_problem(ws):
    ws.configure(sources={"opencart": FIRST})
    assert add_source(Workspace(ws.folder), "uk", "uk.db", []).written == ["starloom.yml"]
    assert Workspace(ws.folder).config.sources.copies == {"uk": "opencart"}
    shutil.copy(ws.folder / "uk.db", ws.folder / "later.db")
    change(ws, "later", ADD + "(3, 1, 5, 'EUR', '2017-07-01', '')")
    with pytest.raises(SettingError, match="the shop that you have as uk"):
        add_source(Workspace(ws.folder), "again", "later.db", [])

    for more, problems in (({"zz": UK | {"url": "sqlite:///later.db"}}, [("zz", "uk", "counted twice")]), ({}, [])):
        ws.configure(sources={"opencart": FIRST, "uk": UK} | more)
        ws.load()
        assert ws.rows("select source, record, reason from raw._problems", WORKING_FILE) == problems


def test_a_shop_cannot_have_the_name_of_a_source_of_the_users(ws):
    ws.write("models/sources.yml", "sources: [{name: uk, tables: [{name: towns}]}]")
    with pytest.raises(SettingError, match="has a source uk of its own"):
        ws.load()


def test_costs_keep_the_currency_of_their_first_load_until_they_are_removed(ws):
    def load(currency, /, **options):
        ws.configure(currency=currency, sources={"uk": UK, "product_costs": {"path": "costs.csv", **options}})
        ws.load()
        return ws.rows("select first_currency, currency from raw.settings__costs", WORKING_FILE)

    with pytest.raises(SourcesError):
        load("GBP")
    ws.write("costs.csv", "model,cost\nshirt,5\n")
    assert load("USD") == load("PLN") == [("USD", None)]
    assert load("PLN", currency="CHF") == [("USD", "CHF")]
    # As format 2 left it, with the currency changed in the same step as the upgrade.
    ws.tamper("drop table raw.settings__costs; delete from raw._tables where table_name = 'settings__costs'")
    assert load("EUR") == [("PLN", None)]
    remove_source(plan_removal(Workspace(ws.folder), "uk", Progress()), Progress())
    assert load("SEK") == [("PLN", None)]
    remove_source(plan_removal(Workspace(ws.folder), "product_costs", Progress()), Progress())
    assert load("SEK") == [("SEK", None)]


def test_the_shops_of_a_checkout_stay_out_of_its_own_files(ws):
    for folder in ("models", "macros"):
        shutil.copytree(ROOT / folder, ws.folder / folder)
    shutil.copy(ROOT / "dbt_project.yml", ws.folder)
    files = Project(ws.folder).files()
    ws.write("target/partial_parse.msgpack", "of one shop")
    Workspace(ws.folder).prepare()
    assert "identifier: uk__order\n" in next((ws.folder / GENERATED).glob("uk/*.yml")).read_text()
    assert Project(ws.folder).files() == files and not (ws.folder / "target/partial_parse.msgpack").exists()

    ws.configure(sources={"opencart": FIRST})
    Workspace(ws.folder).prepare()
    assert not list((ws.folder / GENERATED).rglob("uk"))
