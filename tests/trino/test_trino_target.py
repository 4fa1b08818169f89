"""`make test-trino` runs these."""

import pytest
from support.contracts import assert_marts_keep_their_contracts
from support.mariadb import PASSWORD
from support.server import serving
from support.targets import assert_targets_agree
from support.trino import running_trino

from starloom.common.errors import RunError
from starloom.destinations.trino import Trino
from starloom.warehouse import shipping


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_trino(tmp_path_factory.mktemp("trino")) as cluster:
        yield cluster


def use(monkeypatch, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)


def test_the_demo_is_the_same_on_all_three_targets(tmp_path, cluster, mariadb, monkeypatch):
    mariadb.root.sql(f"grant all on `demo%`.* to demo@'127.0.0.1' identified by '{PASSWORD}'")
    mysql = {"PORT": str(mariadb.port), "USER": "demo", "PASSWORD": PASSWORD, "SCHEMA": "demo"}
    use(monkeypatch, cluster.environment("demo") | {f"STARLOOM_MYSQL_{name}": value for name, value in mysql.items()})
    *_, ws = assert_targets_agree(tmp_path, "mysql", "trino")

    columns = "select table_name, column_name, data_type from information_schema.columns"
    assert_marts_keep_their_contracts(
        cluster.sql(f"{columns} where table_schema = 'demo_marts' order by ordinal_position")
    )
    work = cluster.sql("select node_id, sum(processed_input_rows) from system.runtime.tasks group by 1 order by 1")
    print("\nRows that each node processed:", dict(work))
    assert [(node, rows > 0) for node, rows in work] == [("coordinator", True), ("worker", True)]
    history = 'select operation from demo_marts."fct_orders$snapshots" order by committed_at'
    assert cluster.sql(history) == [("append",), ("overwrite",)], "the second run is one MERGE"

    assert "ERROR=0 SKIP=0" in ws.call("test", "--target", "trino", "--select", "test_type:unit", program="dbt")
    ws.call("report")


def test_changes_that_a_merge_applied_and_did_not_record_still_reach_its_followers(ws, retail, cluster, monkeypatch):
    use(monkeypatch, cluster.environment("cut"))
    merge = "{{{{ config(materialized='incremental', incremental_strategy='merge', unique_key='order_id', {}) }}}} {}"
    first = "select order_id, skus from {{ ref('stg_retail__orders') }} where {{ starloom.changed() }}"
    ws.write("models/first.sql", merge.format("meta={'follows': {'order_id': {'retail.orders': 'orderid'}}}", first))
    second = "select * from {{ ref('first') }} where {{ starloom.changed() }}"
    ws.write("models/second.sql", merge.format("meta={'follows': {'order_id': {'first': 'order_id'}}}", second))
    ws.configure(**ws.config, target="trino")
    ws.run()

    for options, skus in (((), "A"), (("--full-refresh",), "B")):
        retail.sql(f"update ORDERS set SKUs = '{skus}' where OrderID = 1")
        ws.load()
        ws.dbt("run", "--select", "first", *options)
        # As if dbt had been killed before the post-hook.
        of_the_model = "from cut_state._builds where model = 'model.workspace.first'"
        cluster.sql(f"delete {of_the_model} and build_number = (select max(build_number) {of_the_model})")
        ws.dbt("run", "--select", "first", "second")
        assert cluster.sql("select skus from cut_build_marts.second where order_id = 1") == [(skus,)]

    # As if dbt had been killed before it collected its threads' records.
    of_the_model = "from cut_state._builds where model = 'model.workspace.second'"
    recorded = ws.builds()["second"]
    cluster.sql(f"create table cut_state._builds_of_killed as select * {of_the_model}")
    cluster.sql(f"delete {of_the_model}")
    ws.dbt("run", "--select", "second")
    assert ws.builds()["second"] == recorded
    assert cluster.sql("show tables from cut_state like '%builds_of%'") == []


def test_a_failed_test_leaves_readers_with_the_last_good_figures(ws, retail, cluster, monkeypatch):
    def in_view():
        tables = ("marts.status_report", "marts.of_staging")
        statuses = [cluster.sql(f"select order_id, status from tested_{table} order by 1") for table in tables]
        return [*statuses, cluster.sql("select record from tested_audit.problems")]

    use(monkeypatch, cluster.environment("tested"))
    # As 0.1.0 left them, which built where readers look.
    cluster.sql("create schema tested_marts")
    cluster.sql("create table tested_marts.ever_seen as select bigint '99' as order_id")
    cluster.sql("create view tested_marts.of_staging as select 1 as n")
    statuses = "from {{ ref('stg_retail__order_statuses') }}"
    ws.write("models/ever_seen.sql", f"{{{{ config(materialized='incremental') }}}} select order_id {statuses}")
    ws.write("models/of_staging.sql", f"select order_id, status {statuses}")
    ws.write("tests/not_lost.sql", "select * from {{ ref('status_report') }} where status = 'Lost'")
    ws.configure(**ws.config, target="trino")
    ws.run()
    assert cluster.sql("select * from tested_marts.ever_seen order by 1") == [(1,), (2,), (99,)]
    good = in_view()
    assert good == [[(1, "Shipped"), (2, "New")]] * 2 + [[]]

    retail.sql("update ORDER_STATUS set Status = 'Lost'; insert into ORDERS values (3, 'K', '', null)")
    with pytest.raises(RunError, match="not_lost failed"):
        ws.run()
    assert in_view() == good

    def killed_at_the_view(server, change, is_a_view, make_change=Trino._change):
        if change.table == ("tested_marts", "of_staging"):
            raise KeyboardInterrupt
        make_change(server, change, is_a_view)

    retail.sql("update ORDER_STATUS set Status = 'Paid'; delete from ORDERS where OrderID = 1")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Trino, "_change", killed_at_the_view)
        ws.run()
    assert in_view()[1] == good[1]
    # The publish is finished before anything newer reaches the server.
    retail.sql("update ORDER_STATUS set Status = 'Lost'")
    ws.load()
    assert in_view()[:2] == [[(2, "Paid"), (3, None)], [(1, "Paid"), (2, "Paid")]] and ("3",) in in_view()[2]


def test_a_kill_between_steps_is_healed_and_the_other_commands_work(ws, retail, cluster, monkeypatch):
    use(monkeypatch, environment := cluster.environment("small"))
    ws.env |= environment
    ws.configure(**ws.config, target="trino", exports=[{"model": "status_report", "path": "out.csv"}])
    ws.run()
    for number, step in enumerate([(shipping.Shipper, "_save"), (Trino, "apply")], start=3):
        retail.sql(
            f"insert into ORDERS values ({number}, 'T', '', null); delete from ORDERS where OrderID = {number - 2}"
        )
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(*step, lambda *_: 1 / 0)
            ws.run()
    ws.run()
    assert cluster.sql("select order_id, products from small_marts.status_report order by 1") == [
        (3, "Toaster"),
        (4, "Toaster"),
    ]
    assert len((ws.folder / "out.csv").read_text().splitlines()) == 3

    assert "Raw equals the sources" in ws.call("verify")
    assert ws.call("query", "select max(order_id) as n from status_report", "--format", "csv") == "n\n4\n"
    assert "only reads" in ws.call("query", "delete from status_report", expect=1)
    assert "no status" in ws.call("problems") and "retail.orders" in ws.call("status")
    assert ws.run().status == "unchanged"
    with serving(ws) as client:
        assert "Toaster" in client.get("/tables/marts.status_report").text
        assert client.get("/docs").status_code == 200
