import io
import json
import shutil
from datetime import date

import pytest
from openpyxl import load_workbook
from support.contracts import assert_marts_keep_their_contracts
from support.mariadb import PASSWORD
from support.processes import wait_for
from support.server import finished, serving
from support.shops import empty_shop
from support.targets import assert_targets_agree

from loaders.errors import SettingError
from starloom.common.errors import RunError
from starloom.destinations.mysql.destination import MySQL
from starloom.outputs.review.month_end import workbook
from starloom.warehouse import shipping
from starloom.workspace.folder import Workspace


def month_workbook(ws):
    """Each sheet's rows, without the summary's lines that have a time."""
    book = load_workbook(io.BytesIO(workbook(Workspace(ws.folder), date(2025, 11, 1))))
    return {sheet.title: [row for row in sheet.values if row[0] not in ("Verdict", "Closing")] for sheet in book}


def test_the_demo_equals_duckdbs_and_plain_dbt_works(tmp_path, mariadb, schema):
    local, ws = assert_targets_agree(tmp_path, "mysql")
    book = month_workbook(ws)
    assert book == month_workbook(local) and len(book["Sales ledger"]) > 1 and len(book) == 8
    columns = "select table_name, column_name, column_type from information_schema.columns"
    assert_marts_keep_their_contracts(
        mariadb.root.sql(f"{columns} where table_schema = '{schema}_marts' order by ordinal_position")
    )
    own = f"table_schema like '{schema}\\_%' and collation_name is not null"
    assert mariadb.root.sql(f"select distinct collation_name from information_schema.columns where {own}") == [
        ("utf8mb4_nopad_bin",)
    ]
    assert [row[4] for row in mariadb.root.sql(f"show index from {schema}_marts.fct_orders")][:2] == [
        "shop",
        "order_id",
    ]
    assert [row[4] for row in mariadb.root.sql(f"show index from {schema}_intermediate.int_shop__orders")] == [
        *("shop", "order_id", "order_id", "order_date", "customer_key")
    ]
    assert "ERROR=0 SKIP=0" in ws.call("build", "--target", "mysql", program="dbt")
    ws.call("report")
    for path in (path for path in ws.folder.rglob("*") if path.is_file()):
        assert PASSWORD.encode() not in path.read_bytes(), path


def test_a_failure_in_any_step_leaves_whole_tables_and_is_healed(ws, retail, schema, monkeypatch):
    statuses = f"select order_id, status from {schema}_marts.status_report order by 1"
    ws.configure(**ws.config, target="mysql")
    ws.run()
    before = retail.sql(statuses)

    retail.sql(
        "delete from ORDERS where OrderID = 1; insert into ORDERS values (3, 'K', '', null);"
        "update ORDER_STATUS set Status = 'Paid'"
    )
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(shipping.Shipper, "_save", lambda *_: 1 / 0)
        ws.run()
    for place in (f"{schema}_build_marts", f"{schema}_marts"):
        signal = f"signal sqlstate '45000' set message_text = '{place}'"
        retail.sql(f"create trigger {place}.fails before insert on {place}.status_report for each row {signal}")
        with pytest.raises(RunError, match=f"\n  .*{place}"):
            ws.run()
        assert retail.sql(statuses) == before
        assert retail.sql(f"select * from {schema}_audit.problems") == []
        retail.sql(f"drop trigger {place}.fails")

    ws.write("models/own.sql", "{{ config(materialized='table') }} select 1 as n")
    ws.run()
    assert retail.sql(statuses) == [(2, "Paid"), (3, None)]
    ws.write("models/own.sql", "{{ config(materialized='incremental') }} select no_such_column")
    with pytest.raises(RunError, match="no_such_column"):
        ws.run(full_refresh=True)
    assert retail.sql(f"select * from {schema}_marts.own") == [(1,)]


def test_readers_get_only_tested_rows_and_only_those_that_changed(ws, retail, schema, monkeypatch):
    def in_view():
        tables = ("status_report", "of_staging", "with_a_hook")
        return [retail.sql(f"select order_id, status from {schema}_marts.{table} order by 1") for table in tables]

    statuses = "select order_id, status from {{ ref('stg_retail__order_statuses') }}"
    ws.write("models/of_staging.sql", statuses)
    ws.write(
        "models/with_a_hook.sql",
        "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='order_id',"
        " meta={'follows': {'order_id': {'retail.order_status': 'orderid'}}},"
        """ post_hook="update {{ this }} set status = concat(status, '!') where order_id = 2") }}"""
        f"{statuses} where {{{{ starloom.changed() }}}}",
    )
    ws.write("tests/not_lost.sql", "select * from {{ ref('status_report') }} where status = 'Lost'")
    ws.configure(**ws.config, target="mysql")
    ws.run()
    before = in_view()
    retail.sql(f"""
        create table inserted (order_id int); grant insert on inserted to {schema}@'127.0.0.1';
        create trigger {schema}_marts.notes after insert on {schema}_marts.status_report
            for each row insert into {retail.name}.inserted values (new.order_id);
        update ORDER_STATUS set Status = 'Lost' where OrderID = 1""")
    with pytest.raises(RunError, match="not_lost failed"):
        ws.run()
    assert in_view() == before

    def killed_afterwards(server, changes, dropped=(), apply=MySQL.apply):
        apply(server, changes, dropped)
        if changes[0].table[0] != f"{schema}_raw":
            raise KeyboardInterrupt

    retail.sql("update ORDER_STATUS set Status = 'Paid' where OrderID = 1")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(MySQL, "apply", killed_afterwards)
        ws.run()
    assert in_view()[0] == [(1, "Paid"), (2, "New")]
    retail.sql("update ORDER_STATUS set Status = 'Shipped' where OrderID = 1")
    ws.run()
    assert in_view() == [*before[:2], retail.sql(f"select * from {schema}_build_marts.with_a_hook order by 1")]
    assert in_view()[2] != before[2] and retail.sql("select * from inserted") == [(1,), (1,)]

    retail.sql(f"drop table {schema}_marts.status_report")
    assert ws.run().status == "published" and in_view()[0] == before[0]

    ws.write("macros/schemas.sql", f"{{% macro generate_schema_name(name, node) %}}{schema}_marts{{% endmacro %}}")
    with pytest.raises(SettingError, match="before its tests"):
        ws.run()


def test_a_lost_or_older_working_file_takes_history_from_the_server_and_publishes(ws, mariadb, schema):
    def change_and_run(script):
        shop.sql(script)
        notes = ws.run().notes
        return bool(notes), shop.sql(f"select revenue_at_close, revenue from {schema}_marts.monthly_close")

    shop, working_file = mariadb.database(empty_shop(details=False)), ws.folder / ".starloom/warehouse.duckdb"
    ws.configure(sources={"opencart": {"url": shop.url()}}, target="mysql")
    change_and_run("""
        insert into oc_order (order_id, total, order_status_id, currency_code, currency_value, date_added)
        values (1, 100, 5, 'EUR', 1, '2024-03-10'), (2, 10, 5, 'EUR', 1, '2024-03-11')""")
    shutil.copy(working_file, ws.folder / "backup")
    assert change_and_run("update oc_order set total = 20 where order_id = 2") == (False, [(110, 120)])
    shutil.copy(ws.folder / "backup", working_file)
    assert change_and_run("update oc_order set total = 30 where order_id = 2") == (True, [(110, 130)])
    working_file.unlink()
    assert change_and_run("update oc_order set total = 40 where order_id = 2") == (True, [(110, 140)])
    changes = f"select revenue_before, revenue_after from {schema}_marts.fct_order_changes order by seen_at"
    assert shop.sql(changes) == [(10, 20), (20, 30), (30, 40)]
    assert ws.run().status == "unchanged"


def test_the_other_commands(ws, retail, schema):
    retail.sql("delete from ORDER_STATUS where OrderID = 2")
    ws.configure(**ws.config, target="mysql", exports=[{"model": "status_report", "path": "out.csv"}])
    with serving(ws) as client:
        assert finished(client, client.post("/api/runs").json()["id"])["status"] == "published"
        wait_for(lambda: "<iframe" in client.get("/docs").raise_for_status().text)
        found = client.get("/tables/marts.status_report?search=TOASTER+2024-05&sort=order_id&descending=1").text
        assert "Toaster,Kettle" in found and "1 row<" in found
        assert "0 rows" in client.get("/tables/marts.status_report", params={"search": "\\' or 1=1 %"}).text
        assert "No status" in client.get("/problems").text
        assert client.get("/api/status").json()["problems"] == 1
    assert '1,"Toaster,Kettle",North,Shipped,2024-05-01 10:00:00' in (ws.folder / "out.csv").read_text()
    assert json.loads(ws.call("query", "select count(*) as n, 0.10 as d from status_report", "--format", "json")) == [
        {"n": 2, "d": 0.1}
    ]
    assert "READ ONLY" in ws.call("query", "drop table status_report", expect=1)

    retail.sql(f"update {schema}_marts.status_report set products = 'x' where order_id = 2")
    retail.sql(f"update {schema}_build_audit.problems set detail = 'x'")
    assert ws.call("verify", expect=1).count("differs from") == 2
    assert not retail.sql(f"show schemas like '{schema}_verify%'")
    ws.env["STARLOOM_MYSQL_PASSWORD"] = "wrong"
    assert "Access denied" in ws.call("run", expect=1)
