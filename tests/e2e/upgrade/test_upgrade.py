"""A workspace that an earlier release wrote opens whole, and carries on. write_workspace.py made each archive."""

import json
import sqlite3
import tarfile
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest
from support.frankfurter import frankfurter
from support.kills import killed_at

from starloom.workspace.project import starloom_project

KEPT = {
    "a snapshot": "from marts.status_history order by all",
    "dbt's own merge": "from marts.orders_ever_seen order by all",
    "the user's merge": "from marts.big_orders order by all",
    "an added source": "from staging.stg_budget__budget order by all",
    "fetched rates": "select date, currency, origin, units_per_eur from raw.rates__fetched order by all",
    "guests' keys": "select order_id, customer_key from marts.fct_orders order by all",
    "bank keys": "select transaction_key, amount from marts.fct_bank_transactions order by all",
}
KEPT_FROM_FORMAT_2 = {
    "history": "from raw.opencart__order__history order by all",
    "closed months": "select month_start, closed_at, revenue_at_close from marts.monthly_close order by all",
}
KEPT_FROM_FORMAT_3 = {
    "the second shop's history": "from raw.uk__order__history order by all",
    "all figures at each close": "from raw.settings__closed_months order by all",
    "the costs' currency": "from raw.settings__costs",
    "the ledger": "select shop, order_id, entry_date, net_sales_charged from marts.fct_sales_ledger order by all",
}
COLUMNS = "select table_name, column_name, data_type from duckdb_columns() where schema_name = 'marts'"
KEYS = """
    select value ->> 'model', cast(value -> 'key' as varchar[]) from raw._state, json_each(content)
    where name like 'relations of %' and (value ->> 'schema') = 'marts'"""


def shape_of_the_marts(ws):
    """What users' views and appending exports depend on: the types of the columns, and the keys without `shop`."""
    keys = {(model, *(name for name in key if name != "shop")) for model, key in ws.rows(KEYS)}
    marts = {row[0] for row in ws.rows(COLUMNS)}.intersection(starloom_project().model_names)
    return {row for row in (*ws.rows(COLUMNS), *keys) if row[0] in marts}


@pytest.mark.parametrize("archive", sorted(Path(__file__).parent.glob("*.tar.xz")), ids=lambda path: path.name)
def test_a_released_workspace_opens_whole_and_carries_on(ws, archive, monkeypatch):
    def exported():
        return {path.name: path.read_bytes() for path in (ws.folder / "out").iterdir()}

    with tarfile.open(archive) as files:
        files.extractall(ws.folder, filter="data")
    version = int((ws.folder / ".starloom/format").read_text())
    kept = KEPT | (KEPT_FROM_FORMAT_2 if version > 1 else {}) | (KEPT_FROM_FORMAT_3 if version > 2 else {})
    shape = shape_of_the_marts(ws) if version > 1 else set()
    shops = [("opencart",), ("uk",)] if version > 2 else [("opencart",)]
    stored, appended = {name: ws.rows(query) for name, query in kept.items()}, exported()
    assert all(stored.values()) and len(appended) == 2
    assert ws.call("query", "select count(*) as n from big_orders", "--format", "csv").startswith("n\n")
    assert ws.call("problems", "--format", "csv").startswith("source,table_name,record,reason,detail\n")
    assert [run["log"][-1][9:] for run in json.loads(ws.call("status", "--json"))["runs"]] == ["Published"] * 2

    # The service now has no rate at all, so the order in UAH keeps its price only by what was fetched before.
    with frankfurter() as service:
        monkeypatch.setenv("RATES_URL", service.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        (ws.folder / "models/to_be_deleted.sql").unlink()
        # The closed months have their new columns then, and the other settings have not.
        killed_at(ws, "before", "starloom.run.load.sync_source", "load")
        assert ws.run().status == "published"
        assert ws.rows("select distinct shop from marts.monthly_close order by 1") == shops
        assert {name: ws.rows(query) for name, query in kept.items()} == stored
        assert exported() == appended
        assert shape - shape_of_the_marts(ws) == set()
        # A voucher paid 13.60 of one order, which format 2 left out of the revenue that it froze.
        new_rules = ws.rows("select difference from marts.fct_order_changes where what_happened = 'new rules'")
        assert new_rules == ([(Decimal("13.6043"),)] if version == 2 else [])
        assert ws.rows("from audit.problems where coalesce(code, 'earlier_text') = 'earlier_text'") == []
        assert ws.rows("select eur_rate from marts.fct_orders where currency_code = 'UAH'") == [(40,)]
        assert ws.rows("from duckdb_tables() where table_name in ('to_be_deleted', '_models')") == []

        with closing(sqlite3.connect(ws.folder / "demo/shop.db")) as shop:
            shop.executescript(
                "update oc_order set order_status_id = 11 where order_id = 1;"
                "update oc_order set order_id = 900, total = 777, order_status_id = 5 where order_id = 60"
            )
        ws.run()
        assert ws.run().status == "unchanged"

    history = "select order_status_id from marts.status_history where order_id = 1 order by dbt_valid_from"
    assert ws.rows(history) == [(1,), (5,), (11,)]
    assert ws.rows("from marts.big_orders where order_id = 900") == [(900, Decimal(777))]
    assert exported() == appended | {"big_orders.csv": appended["big_orders.csv"] + b"900,777.0000\r\n"}
    runs = json.loads(ws.call("status", "--json"))["runs"]
    assert [run["status"] for run in runs] == ["unchanged", *["published"] * 2, "stopped", *["published"] * 2]
