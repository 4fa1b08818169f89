"""A user's own models, seeds, snapshots and tests, as they change over time."""

import pytest
import yaml
from support.workspace import ROOT

from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.outputs.report import render_report
from starloom.run.verify import find_differences
from starloom.transform.dbt import Dbt
from starloom.workspace.folder import Workspace

COUNT = "{{ config(materialized='table') }} select count(*) as n from {{ ref('status_report') }}"
HISTORY = """
{% snapshot history %}
{{ config(unique_key='order_id', strategy='check', check_cols=['status']) }}
select order_id, status from {{ ref('status_report') }}
{% endsnapshot %}
"""
READS_ANY_MODEL = "{% macro any_model(name) %}{{ ref(name) }}{% endmacro %}"
NEW_ORDER = "insert into ORDERS values (3, 'K', 'East', null)"


def own_tables(ws):
    names = "select table_schema || '.' || table_name from information_schema.tables"
    return sorted(name for (name,) in ws.rows(names) if "own" in name or "history" in name.split("."))


def test_a_model_that_moves_or_goes_takes_its_table_along_and_history_stays(ws, retail):
    ws.write("models/own_count.sql", COUNT)
    ws.write("models/own_view.sql", "select 1 as n")
    ws.write("models/own_log.sql", "{{ config(materialized='incremental') }} select 1 as n")
    ws.write("snapshots/history.sql", HISTORY)
    ws.run()
    for name in ("models/own_count", "models/own_view", "models/own_log", "snapshots/history"):
        (ws.folder / f"{name}.sql").unlink()
    ws.write("models/intermediate/own_count.sql", COUNT)
    ws.run()
    assert own_tables(ws) == ["intermediate.own_count", "marts.history", "marts.own_log"]


def test_publish_refuses_models_that_are_older_than_raw_or_not_built(ws, retail):
    def refused(model):
        with pytest.raises(RunError, match=f"would be stale.* {model}"):
            ws.runner().publish()

    ws.write("models/own_count.sql", COUNT)
    ws.run()
    retail.sql("update ORDER_STATUS set Status = 'Paid'")
    ws.load()
    refused("status_report")
    retail.sql(NEW_ORDER)
    ws.load()
    ws.dbt("run", "--exclude", "own_count")
    refused("own_count")
    ws.dbt("run", "--select", "own_count")
    ws.runner().publish()
    assert ws.rows("from marts.own_count") == [(3,)]

    (ws.folder / "models/own_count.sql").rename(ws.folder / "models/own_total.sql")
    refused("own_total")
    ws.dbt("run", "--select", "own_total")
    ws.runner().publish()
    assert own_tables(ws) == ["marts.own_total"]


def test_a_name_of_a_domain_that_is_not_in_use_is_free(ws, retail):
    ws.write("models/dim_customers.sql", COUNT)
    ws.run()
    ws.dbt("run")
    ws.runner().publish()
    assert ws.rows("from marts.dim_customers") == [(2,)]
    (ws.folder / "models/dim_customers.sql").unlink()
    ws.run()
    assert ws.rows("from duckdb_tables() where table_name = 'dim_customers'") == []


def test_the_users_name_wins_over_a_model_in_use_and_starlooms_figures_stay_right(ws, retail):
    retail.sql("delete from ORDER_STATUS where OrderID = 2")
    ws.configure(**ws.config, exports=[{"model": "status_report", "path": "out.csv"}])
    ws.run()
    ws.write("models/status_report.sql", "{{ config(materialized='incremental') }} select 'mine' as whose")
    ws.write("models/problems.sql", "select count(*) as n from {{ ref('status_report') }}")
    ws.load()
    ws.dbt("run")
    assert ws.runner().publish().problems == 1
    assert (ws.rows("from marts.status_report"), ws.rows("from marts.problems")) == ([("mine",)], [(1,)])
    assert (ws.folder / "out.csv").read_text("utf-8-sig").split() == ["whose", "mine"]
    assert len(ws.rows("from marts.starloom_status_report")) == 2
    assert ws.problems("retail") == [("2", "no status")]
    assert "Shipped" in render_report(ws.runner().warehouse)

    for name in ("status_report", "problems"):
        (ws.folder / f"models/{name}.sql").unlink()
    ws.run()
    assert len(ws.rows("select order_id from marts.status_report")) == 2
    assert ws.rows("from duckdb_tables() where table_name like 'starloom%'") == []


def test_every_model_of_starlooms_can_give_up_its_name(ws):
    ws.configure(sources={})
    ws.write("macros/any_model.sql", READS_ANY_MODEL)
    ours = [path.stem for pattern in ("models/**/*.sql", "seeds/*.csv") for path in ROOT.glob(pattern)]
    for name in ours[1:]:
        ws.write(f"models/{name}.sql", "select 1 as n")
    ws.write(f"models/{ours[0]}_v1.sql", "select 1 as n")
    versioned = {"name": ours[0], "versions": [{"v": 1}]}
    sources = [{"name": "opencart", "tables": [{"name": "order"}]}]
    ws.write("models/own.yml", yaml.safe_dump({"models": [versioned], "sources": sources}))
    (workspace := Workspace(ws.folder)).prepare()
    graph = Dbt(workspace, Progress()).graph
    assert {node.relation.model for node in graph.nodes if ".starloom." in node.id} == {f"starloom_{n}" for n in ours}
    assert [edge for edge in graph.edges.edges if ".workspace." in edge[0]] == []


def test_an_alias_or_a_source_takes_only_what_would_clash(ws):
    ws.configure(sources={})
    ws.write("models/hr.sql", "{{ config(alias='dim_employees', schema='hr') }} from {{ ref('dim_employees') }}")
    ws.write("models/cars.sql", "{{ config(alias='dim_cars') }} from {{ ref('dim_cars') }} where alias = 'fct_sales'")
    ws.write("models/staff.sql", "from {{ source('payroll', 'employees') }}, {{ source('payroll', 'grades') }}")
    ws.write("models/own.yml", "sources: [{name: payroll, tables: [{name: grades}]}]")
    (workspace := Workspace(ws.folder)).prepare()
    relations = [node.relation for node in Dbt(workspace, Progress()).graph.nodes if ".starloom." in node.id]
    assert [
        (each.model, each.name) for each in relations if each.model != each.name or each.model.startswith("starloom_")
    ] == [("dim_cars", "starloom_dim_cars")]


def test_a_view_that_is_compiled_from_data_keeps_up_and_an_export_takes_the_latest_version(ws, retail):
    pivot = """{% set orders = ref('status_report') %}
        select {{ run_query('select count(*) from ' ~ orders)[0][0] if execute else 0 }} as n"""
    ws.write("models/own.sql", pivot)
    for version in (1, 3):
        ws.write(f"models/own_v{version}.sql", "select 0 as n")
    ws.write("models/own.yml", "models: [{name: own, latest_version: 2, versions: [{v: 1}, {v: 2}, {v: 3}]}]")
    ws.configure(**ws.config, exports=[{"model": "own", "path": "out.csv"}])
    ws.run()
    retail.sql(NEW_ORDER)
    ws.run()
    assert (ws.folder / "out.csv").read_text("utf-8-sig").split() == ["n", "3"]


def test_a_fault_in_the_project_ends_when_it_is_mended(ws, retail):
    ws.run()
    for folder in ("models", "models/again"):
        ws.write(f"{folder}/own.sql", "select 1 as n")
    with pytest.raises(RunError, match="two models"):
        ws.run()
    (ws.folder / "models/again/own.sql").unlink()
    assert ws.run().status == "published"


def test_a_seed_gains_a_column_a_test_warns_and_any_schema_exports(ws, retail):
    ws.write("seeds/regions.csv", "region,size\nNorth,1\n")
    ws.write("models/own.sql", "{{ config(schema='finance') }} select * from {{ ref('regions') }}")
    ws.write("tests/few_regions.sql", "{{ config(severity='warn') }} select * from {{ ref('own') }}")
    ws.configure(**ws.config, exports=[{"model": "own", "path": "out.csv"}])
    ws.run()
    ws.write("seeds/regions.csv", "region,size,head\nNorth,1,A\n")
    assert list(map(str, ws.run().notes)) == ["The test few_regions warns of 1 row."]
    assert (ws.folder / "out.csv").read_text("utf-8-sig").splitlines() == ["region,size,head", "North,1,A"]


def test_verify_reads_snapshots_as_they_are_and_builds_in_no_real_schema(ws, retail):
    ws.write("snapshots/history.sql", HISTORY)
    ws.write("models/own_count.sql", COUNT.replace("status_report", "history"))
    ws.run()
    retail.sql("update ORDER_STATUS set Status = 'Paid'")
    ws.run()
    assert ws.rows("from marts.own_count") == [(4,)]
    assert find_differences(Workspace(ws.folder), Progress())[1] == []
    ws.write("macros/names.sql", "{% macro generate_schema_name(name, node) %}marts{% endmacro %}")
    with pytest.raises(RunError, match="no scratch schema"):
        find_differences(Workspace(ws.folder), Progress())


def test_an_appending_export_never_writes_a_row_twice(ws, retail):
    def lines(name):
        ws.run()
        return (ws.folder / name).read_text("utf-8-sig").splitlines()

    ws.write("models/own.sql", "select order_id from {{ ref('status_report') }}")
    exports = [{"model": model, "path": f"{model}.csv", "append": True} for model in ("status_report", "own")]
    ws.configure(**ws.config, exports=exports)
    before = lines("status_report.csv")
    (ws.folder / "status_report.csv").write_text("\n".join(before))
    retail.sql("update ORDERS set OrderID = 9 where OrderID = 1")
    ws.run()
    retail.sql("update ORDERS set OrderID = 1 where OrderID = 9")
    assert [line.split(",")[0] for line in lines("status_report.csv")] == ["order_id", "1", "2", "9"]

    ws.write("models/own.sql", "select 'new' as gained, order_id from {{ ref('status_report') }}")
    retail.sql("insert into ORDERS values (3, 'K', 'East', null)")
    assert lines("own.csv") == ["order_id", "1", "2", "9", "1", "3"]
    (ws.folder / "own.csv").unlink()
    retail.sql("update ORDERS set OrderID = 4 where OrderID = 3")
    assert lines("own.csv") == ["gained,order_id", "new,4"]

    ws.write("models/own.sql", "select 'new' as gained, order_id * 1.0 as order_id from {{ ref('status_report') }}")
    with pytest.raises(RunError, match="other types"):
        ws.run()
    (ws.folder / "own.csv").unlink()
    assert lines("own.csv") == ["gained,order_id", "new,1.0", "new,2.0", "new,4.0"]
