"""0.1.0 added a shop under another name with all its settings, and so published its passwords."""

import sqlite3
from contextlib import closing

from starloom.domains.shop import privacy
from starloom.setup.add import add_source
from starloom.setup.add.databases import privacy as adding
from starloom.workspace.folder import Workspace

SETTINGS = """
    create table oc_setting (setting_id integer primary key, store_id int, key text, value text, serialized int);
    insert into oc_setting values
    (1, 0, 'config_mail_smtp_password', 'CANARY', 0), (2, 0, 'config_order_status_id', '1', 0)
"""
VALUES = "select value from staging.stg_second__oc_setting order by setting_id"
PROBLEMS = "select reason from audit.problems where code = 'shop_secrets_were_copied'"


def test_they_are_erased_even_with_the_shop_away_and_are_not_copied_again(ws, monkeypatch, tmp_path_factory):
    shop = tmp_path_factory.mktemp("shop") / "shop.db"
    with closing(sqlite3.connect(shop)) as db:
        db.executescript(SETTINGS)
    ws.configure(sources={})
    with monkeypatch.context() as as_in_0_1_0:
        as_in_0_1_0.setattr(adding, "find_applications", lambda reader: [])
        as_in_0_1_0.setattr(adding, "without_private_columns", lambda table, *_: table)
        as_in_0_1_0.setattr(privacy, "guarded", lambda source: source)
        add_source(Workspace(ws.folder), "second", str(shop), [])
        ws.run()
    assert "warehouse.duckdb" in ws.files_holding("CANARY")

    away = shop.rename(shop.with_suffix(".away"))
    ws.call("run", expect=3)
    assert ws.files_holding("CANARY") == [] and ws.rows(PROBLEMS) == [("exposed secrets",)]
    away.rename(shop)
    ws.run()
    assert ws.files_holding("CANARY") == [] and ws.rows(VALUES) == [(None,), ("1",)]
    assert ws.run().status == "unchanged" and len(ws.rows(PROBLEMS)) == 1

    described = ws.folder / "models/staging/second/_second__sources.yml"
    chosen = "name: value, config: {meta: {only_where: {key: [config_name]}}},"
    described.write_text(described.read_text().replace("name: value,", chosen))
    ws.run()
    assert ws.rows(PROBLEMS) == []
