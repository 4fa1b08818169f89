"""What formats 1 and 2 stored as text still opens, and is treated as private."""

import hashlib
import json
import sqlite3
from contextlib import closing

from pydantic import TypeAdapter

from loaders.messages import Message
from starloom.history.database import SQL
from starloom.history.health import Health
from starloom.history.runs import History, LogEntry, Run
from starloom.outputs.notifications import notify
from starloom.workspace.folder import Workspace

FAILURE = "The model pay failed.\n  Could not convert 'Canary'"
LOG = ["10:00:00 Loading pay", "10:00:01   reading pay.staff", "10:00:02 The model pay failed."]


def as_format_2_left_it(ws, **config):
    ws.configure(sources={"payroll": {"path": "pay.csv"}}, **config)
    (workspace := Workspace(ws.folder)).make_private_folder()
    with closing(sqlite3.connect(History(workspace).path)) as db, db:
        db.executescript(SQL["create_tables"] + "drop table recipients")
        row = (FAILURE, json.dumps(["A note."]), json.dumps(LOG))
        db.execute(
            "insert into runs values (1, 'run', null, 'failed', '2025-01-01T10:00:00Z', 2, ?, '[]', '[]', ?, ?, 0)", row
        )
        db.execute("insert into stale_sources values ('payroll', 'There is no file Canary.csv.', null)")
    return workspace


def test_a_run_is_given_as_it_was_until_an_erasure(ws):
    history = History(workspace := as_format_2_left_it(ws))
    given = TypeAdapter(Run).dump_python(history.run(1))
    assert (given["message"], given["notes"], given["log"]) == (FAILURE, ["A note."], LOG)
    assert str(Health(workspace).stale_sources()[0].cause) == "There is no file Canary.csv."
    history.redact_failures()
    assert "Canary" not in repr(history.run(1))


def test_an_erasure_takes_the_private_facts_of_a_failure_and_keeps_the_rest(ws):
    history, fault = History(as_format_2_left_it(ws)), Message("database_error", answer="not quoted: Sparrow")
    history.save(run := Run("run", status="failed", message=fault, log=[LogEntry("10:00:00", fault)]))
    assert history.run(run.id) == run
    history.redact_failures()
    assert history.run(run.id).message.code == "database_error" and ws.files_holding("Sparrow") == []


def test_an_address_is_not_told_twice_and_gets_what_waited(ws, webhook):
    workspace = as_format_2_left_it(ws, notify=[webhook.url])
    told = {hashlib.sha256(webhook.url.encode()).hexdigest(): {"failing": ["payroll"], "unsent": ["It waited."]}}
    ws.write(".starloom/notifications.json", json.dumps(told))
    assert notify(workspace) == notify(workspace) == []
    [message] = webhook.received
    assert "It waited." in message and "Canary" not in message
    assert not (workspace.private / "notifications.json").exists()


def test_a_damaged_record_of_notifications_is_dropped(ws):
    ws.write("starloom.yml", "sources: {}")
    ws.write(".starloom/notifications.json", '{"cut": ')
    assert Health(Workspace(ws.folder)).recipients() == {}
    assert not (ws.folder / ".starloom/notifications.json").exists()
