"""A source that cannot be read stops only itself, and someone is told."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from loaders.messages import Message
from starloom.common.errors import RunError, SourcesError
from starloom.history import recording, runs
from starloom.history.health import Health, StaleSource
from starloom.history.runs import History, Run
from starloom.outputs.report import render_report
from starloom.workspace import uploads
from starloom.workspace.folder import Workspace

PAYROLL = "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n"
PAY = "select sum(total_salary) from marts.dim_employees"
STATUSES = "select status from marts.status_report order by order_id"


def failed_run(ws, job=None):
    with pytest.raises(SourcesError) as raised:
        ws.run(job)
    return raised.value


def test_a_stale_source_keeps_its_rows_shows_everywhere_and_clears_by_itself(ws, retail, webhook):
    ws.write("pay.csv", PAYROLL)
    sources = {"retail": {"url": retail.url()}, "payroll": {"path": "pay.csv"}}
    ws.configure(sources=sources, jobs={"orders": {"sources": ["retail"]}}, notify=[webhook.url])
    ws.run()
    (ws.folder / "pay.csv").unlink()
    retail.sql("update ORDER_STATUS set Status = 'Late'")
    assert "There is no file pay.csv" in ws.call("run", expect=3)
    assert (ws.rows(STATUSES), ws.rows(PAY)) == ([("Late",)] * 2, [(1000,)])

    status = json.loads(ws.call("status", "--json"))
    [stale], [payroll] = status["stale_sources"], [table for table in status["tables"] if table["source"] == "payroll"]
    assert (status["runs"][0]["status"], status["runs"][0]["problems"], payroll["succeeded"]) == ("failed", 1, 1)
    [(reason, detail)] = ws.rows("select reason, detail from audit.problems")
    assert reason == "stale source" and "pay.csv" in detail and stale["last_loaded_at"][11:19] in detail
    assert "the source payroll is stale" in render_report(ws.runner().warehouse)

    published = (ws.folder / "warehouse.duckdb").stat().st_mtime_ns
    assert failed_run(ws).exit_code == 3
    assert ws.run("orders").status == "unchanged"
    assert (ws.folder / "warehouse.duckdb").stat().st_mtime_ns == published
    assert "payroll is stale" in ws.call("status")
    ws.call("load", expect=1)
    [message] = webhook.received
    assert "needs attention" in message and "Payroll cannot be loaded" in message and "pay.csv" in message

    ws.write("pay.csv", PAYROLL)
    assert ws.run().status == "published"
    assert not ws.problems("payroll") and not Health(Workspace(ws.folder)).stale_sources()
    assert "Payroll loads again" in webhook.received[1] and len(webhook.received) == 2


def test_nothing_is_published_until_some_source_has_loaded(ws, retail):
    ws.configure(sources={"payroll": {"path": "pay.csv"}, "retail": {"url": "${STALE_TEST_URL}"}})
    assert failed_run(ws).exit_code == 2
    assert not (ws.folder / "warehouse.duckdb").exists()
    ws.write("pay.csv", PAYROLL)
    failure = failed_run(ws)
    assert failure.exit_code == 3 and "STALE_TEST_URL" in str(failure) and "never been loaded" in str(failure)
    assert ws.rows(PAY) == [(1000,)]
    ws.write(".env", f"\ufeff# The retailers\r\nexport STALE_TEST_URL='{retail.url()}'\r\n")
    assert ws.run().status == "published"


def test_a_failed_build_is_told_once_without_its_cells_and_the_record_stays_as_readers_see_it(ws, webhook):
    def counts():
        return [(table.succeeded, table.synced_at) for table in Health(Workspace(ws.folder)).tables()]

    ws.write("pay.csv", PAYROLL.replace("A,B", "1,B"))
    ws.write(
        "models/numbers.sql",
        "{{ config(materialized='table') }} select first_name::int n from {{ ref('dim_employees') }}",
    )
    ws.configure(sources={"payroll": {"path": "pay.csv"}}, notify=[webhook.url, "json://127.0.0.1:${NO_SUCH_PORT}"])
    ws.run()
    before = counts()
    ws.write("pay.csv", PAYROLL + "2,Canary,C,5,\n")
    webhook.is_up = False
    for _ in range(2):
        runner = ws.runner()
        with pytest.raises(RunError, match="Canary"):
            runner.run()
        assert "Address 2 under notify needs the environment variable NO_SUCH_PORT" in str(runner.record.notes[-1])
        assert len(runner.record.notes) == (1 if webhook.is_up else 2)
        webhook.is_up = True
    assert counts() == before
    ws.load()
    [message] = webhook.received
    assert "The model numbers failed" in message and "Canary" not in message

    ws.write("pay.csv", PAYROLL.replace("A,B", "1,B") + "2,2,C,5,\n")
    ws.run(full_refresh=True)
    assert counts()[0][0] == 2 and "Updates succeed again" in webhook.received[1]
    assert ws.files_holding("Canary") == []


def test_a_run_that_died_is_told_by_the_next_and_a_trial_is_sent_at_once(ws, webhook):
    ws.write("pay.csv", PAYROLL)
    ws.write(".env", f"HOOK={webhook.url}\nWINS=json://127.0.0.1:1/\n")
    ws.env |= {"WINS": webhook.url, "NO_PROXY": "127.0.0.1"}
    ws.configure(sources={"payroll": {"path": "pay.csv"}}, notify=["${HOOK}", "${WINS}", "nonsense://secret@x"])
    said = ws.call("notify", "--test", expect=1)
    assert "Address 3 under notify is not an Apprise URL" in said and "secret" not in said
    assert len(webhook.received) == 2

    ws.configure(sources={"payroll": {"path": "pay.csv"}}, notify=webhook.url)
    History(Workspace(ws.folder)).save(Run("run"))
    ws.load()
    assert "Its process ended before it did" in webhook.received[2]


def test_a_lost_working_file_costs_readers_neither_rows_nor_history(ws):
    ws.write("pay.csv", PAYROLL)
    ws.write(
        "snapshots/pay_history.sql",
        "{% snapshot pay_history %}{{ config(unique_key='employee_id', strategy='check', check_cols='all') }}"
        "select employee_id, salary from {{ ref('dim_employees') }}{% endsnapshot %}",
    )
    ws.configure(sources={"payroll": {"path": "pay.csv"}})
    ws.run()
    shutil.rmtree(ws.folder / ".starloom")
    ws.write("pay.csv", PAYROLL.replace("1000", "2000"))
    assert "were taken from warehouse.duckdb" in str(ws.run().notes[0])
    assert ws.rows("select salary from marts.pay_history order by 1") == [(1000,), (2000,)]

    shutil.rmtree(ws.folder / ".starloom")
    (ws.folder / "pay.csv").unlink()
    assert failed_run(ws).exit_code == 3
    assert ws.rows(PAY) == [(2000,)]


def test_a_server_keeps_the_rows_of_a_source_that_a_new_working_file_cannot_load(ws, retail, schema):
    ws.write("pay.csv", PAYROLL)
    sources = {"retail": {"url": retail.url()}, "payroll": {"path": "pay.csv"}}
    ws.configure(sources=sources, jobs={"orders": {"sources": ["retail"]}}, target="mysql")
    ws.run()
    before = ws.published()
    (ws.folder / ".starloom/warehouse.duckdb").unlink()
    (ws.folder / "pay.csv").unlink()
    assert failed_run(ws, "orders").exit_code == 1
    assert ws.published() == before


def test_the_history_is_bounded_and_runs_that_found_nothing_go_first(ws, monkeypatch):
    monkeypatch.setattr(runs, "KEPT_RUNS", 8)
    monkeypatch.setattr(runs, "ALWAYS_KEPT_RUNS", 2)
    ws.configure(sources={})
    (workspace := Workspace(ws.folder)).make_private_folder()
    history = History(workspace)

    def kept_after(*statuses):
        for status in statuses:
            history.save(Run("run", "often", status=status))
        with closing(sqlite3.connect(history.path)) as db:
            return [number for (number,) in db.execute("select id from runs order by id")]

    history.save(Run("run", "yearly", status="unchanged"))
    assert kept_after("published", "failed", *["unchanged"] * 20) == [1, 2, 3, 19, 20, 21, 22, 23]
    assert kept_after(*["failed"] * 20) == [1, 23, 38, 39, 40, 41, 42, 43]


def test_the_last_good_addresses_are_told_once_of_a_starloom_yml_that_cannot_be_read(ws, webhook):
    ws.write("pay.csv", PAYROLL)
    ws.env["NO_PROXY"] = "127.0.0.1"
    good = {"sources": {"payroll": {"path": "pay.csv"}, "retail": {"url": "${UNSET_URL}"}}, "notify": [webhook.url]}
    ws.configure(**good)
    failed_run(ws)
    ws.configure(sources=good["sources"], notfy=good["notify"])
    for _ in range(2):
        ws.call("run", expect=2)
    assert len(webhook.received) == 2 and "notfy" in webhook.received[1] and "retail" not in webhook.received[1]
    ws.configure(**good)
    failed_run(ws)
    assert len(webhook.received) == 3 and "Updates succeed again" in webhook.received[2]

    ws.configure(sources=good["sources"])
    failed_run(ws)
    ws.write("starloom.yml", "sources: [")
    ws.call("run", expect=2)
    assert len(webhook.received) == 3, "an address that was taken out is forgotten"


def test_a_mistyped_job_is_told_and_a_password_that_yaml_cut_in_two_is_not(ws, webhook):
    ws.write("pay.csv", PAYROLL)
    ws.env["NO_PROXY"] = "127.0.0.1"
    ws.configure(sources={"payroll": {"path": "pay.csv"}}, notify=[webhook.url], jobs={"nighlty": {}})
    ws.load()
    ws.call("run", "nightly", expect=2)
    assert "nighlty" in webhook.received[0]
    ws.write("starloom.yml", "sources: {retail: {url: mysql://u:ab,Secret99,x@localhost/db}}")
    ws.call("run", expect=2)
    assert "sources.retail" in webhook.received[1] and "Secret99" not in webhook.received[1]


def test_an_upload_that_is_replaced_during_a_run_waits_for_the_next(ws):
    ws.write(".starloom/uploads/payroll/old.csv", PAYROLL)
    ws.configure(sources={"payroll": {"path": ".starloom/uploads/payroll/old.csv"}})
    runner = ws.runner()
    ws.write(".starloom/uploads/.replaced/payroll/old.csv", PAYROLL)
    runner.load()
    assert [file.name for file in uploads.replaced(runner.workspace)] == ["old.csv"]
    ws.load()
    assert uploads.replaced(runner.workspace) == []


def test_an_export_that_fails_is_told_whatever_fails_already_and_its_run_was_never_published(ws, webhook, monkeypatch):
    saved, save = [], History.save
    monkeypatch.setattr(History, "save", lambda history, run: saved.append(run.status) or save(history, run))
    monkeypatch.setattr(recording, "SECONDS_BETWEEN_DETAILS", -1)
    ws.write("pay.csv", PAYROLL)
    ws.write("tests/fails.sql", "select * from {{ ref('dim_employees') }}")
    ws.write("out", "A file, where the export needs a folder.")
    sources = {"payroll": {"path": "pay.csv"}, "retail": {"url": "${UNSET_URL}"}}
    ws.configure(sources=sources, notify=[webhook.url], exports=[{"model": "dim_employees", "path": "out/pay.csv"}])
    for failure in ("The test fails", "the export out/pay.csv", "the export out/pay.csv"):
        with pytest.raises(RunError, match=failure):
            ws.run()
        (ws.folder / "tests/fails.sql").unlink(missing_ok=True)
    assert len(webhook.received) == 2 and "the export out/pay.csv" in webhook.received[1]
    assert "again" not in webhook.received[1] and set(saved) == {"running", "failed"}


def test_an_internal_source_can_fail_twice(ws):
    ws.configure(sources={})
    (workspace := Workspace(ws.folder)).prepare()
    for _ in range(2):
        Health(workspace).record_load([], [], [StaleSource("settings", Message("no_such_file", file="a"), None)])
    assert Health(workspace).stale_sources() == []
