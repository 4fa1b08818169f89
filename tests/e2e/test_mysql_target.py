import json

import pytest
from support.mariadb import PASSWORD
from support.server import finished, serving
from support.targets import assert_targets_agree

from starloom.common.errors import RunError
from starloom.warehouse.remote import shipping


def test_the_demo_equals_duckdbs_and_plain_dbt_works(tmp_path, mariadb, schema):
    _, ws = assert_targets_agree(tmp_path, "mysql")
    own = f"table_schema like '{schema}\\_%' and collation_name is not null"
    assert mariadb.root.sql(f"select distinct collation_name from information_schema.columns where {own}") == [
        ("utf8mb4_nopad_bin",)
    ]
    assert mariadb.root.sql(f"show index from {schema}_marts.fct_orders")[0][4] == "order_id"
    assert [row[4] for row in mariadb.root.sql(f"show index from {schema}_intermediate.int_shop__orders")] == [
        *("order_id", "order_date", "shop_rate_currency_code", "customer_key")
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
    retail.sql(
        f"create trigger {schema}_marts.fails before insert on {schema}_marts.status_report"
        f" for each row signal sqlstate '45000'"
    )
    with pytest.raises(RunError, match="status_report"):
        ws.run()
    assert retail.sql(statuses) == before
    retail.sql(f"drop trigger {schema}_marts.fails")

    ws.write("models/own.sql", "{{ config(materialized='table') }} select 1 as n")
    ws.run()
    assert retail.sql(statuses) == [(2, "Paid"), (3, None)]
    ws.write("models/own.sql", "{{ config(materialized='incremental') }} select no_such_column")
    with pytest.raises(RunError, match="no_such_column"):
        ws.run(full_refresh=True)
    assert retail.sql(f"select * from {schema}_marts.own") == [(1,)]


def test_the_other_commands(ws, retail, schema):
    retail.sql("delete from ORDER_STATUS where OrderID = 2")
    ws.configure(**ws.config, target="mysql", exports=[{"model": "status_report", "path": "out.csv"}])
    with serving(ws) as client:
        assert finished(client, client.post("/api/runs").json()["id"])["status"] == "published"
        assert client.get("/docs").status_code == 200
        assert "Toaster,Kettle" in client.get("/marts/status_report").text
        assert "no status" in client.get("/problems").text
        assert client.get("/api/status").json()["problems"] == 1
    assert '1,"Toaster,Kettle",North,Shipped,2024-05-01 10:00:00' in (ws.folder / "out.csv").read_text()
    assert json.loads(ws.call("query", "select count(*) as n, 0.10 as d from status_report", "--format", "json")) == [
        {"n": 2, "d": 0.1}
    ]
    assert "READ ONLY" in ws.call("query", "drop table status_report", expect=1)

    retail.sql(f"update {schema}_marts.status_report set products = 'x' where order_id = 2")
    assert ws.call("verify", expect=1).count("differs from") == 1
    assert not retail.sql(f"show schemas like '{schema}_verify%'")
    ws.env["STARLOOM_MYSQL_PASSWORD"] = "wrong"
    assert "Access denied" in ws.call("run", expect=1)
