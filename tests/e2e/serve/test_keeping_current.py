from datetime import UTC, datetime

import pytest
from support.processes import wait_for
from support.server import serving

from starloom.common.errors import RunError
from starloom.outputs.exports import appending
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.config import Job

PRODUCE = "insert into SweetProductionTable values "
CHOCOLATE = "CHOCOLATE,100.00"


@pytest.fixture
def factory(ws, mariadb):
    database = mariadb.database("create table SweetProductionTable (name varchar(20), amount double(10,2))")
    exports = [
        {"model": "fct_production", "path": "now.csv"},
        {"model": "fct_production", "path": "new.csv", "append": True},
    ]
    ws.configure(sources={"production": {"url": database.url("replica"), "changes": "binlog"}}, exports=exports)
    return database


def lines(ws, name):
    path = ws.folder / name
    return path.read_text("utf-8-sig").splitlines() if path.exists() else []


def test_commits_reach_both_kinds_of_export_across_a_restart(ws, factory):
    with serving(ws) as client:
        factory.sql(PRODUCE + "('chocolate', 100.0), ('chocolate', 100.0)")
        wait_for(lambda: lines(ws, "new.csv") == ["name,amount", CHOCOLATE, CHOCOLATE])
        factory.sql("delete from SweetProductionTable limit 1")
        wait_for(lambda: lines(ws, "now.csv") == ["name,amount", CHOCOLATE])
        assert 'starloom_binlog_lag_seconds{source="production"}' in client.get("/metrics").text
        wait_for(lambda: "Following its changes" in client.get("/").text)
    factory.sql(
        PRODUCE
        + "('chocolate', 100); alter table SweetProductionTable add line int first;"
        + PRODUCE
        + "(7, 'fudge', 2.5)"
    )
    with serving(ws):
        wait_for(lambda: lines(ws, "new.csv")[1:] == [CHOCOLATE] * 3 + ["FUDGE,2.50"])
    assert ws.rows("from marts.production_totals order by 1") == [("CHOCOLATE", 200, 2), ("FUDGE", 2.5, 1)]


def test_append_writes_each_row_once_wherever_it_is_interrupted(ws, factory, monkeypatch):
    def half(source, target, _):
        target.write(source.read(4))
        raise KeyboardInterrupt

    def unless(interrupted):
        set_state = WorkingFile.set_state

        def patched(store, key, content, **more):
            if key.name.startswith("appending") and interrupted(content):
                raise KeyboardInterrupt
            set_state(store, key, content, **more)

        return patched

    points = [
        (WorkingFile, "set_state", unless(bool)),
        (appending.shutil, "copyfileobj", half),
        (WorkingFile, "set_state", unless(lambda content: not content)),
    ]
    for number, point in enumerate(points):
        factory.sql(PRODUCE + f"('toffee', {number})")
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(*point)
            ws.run()
        ws.run()
        assert lines(ws, "new.csv") == ["name,amount", *(f"TOFFEE,{each}.00" for each in range(number + 1))]

    (ws.folder / "new.csv").unlink()
    factory.sql(PRODUCE + "('fudge', 1)")
    ws.run(full_refresh=True)
    assert lines(ws, "new.csv") == ["name,amount", "FUDGE,1.00"]
    ws.write("new.csv", "other,columns\n")
    factory.sql(PRODUCE + "('fudge', 2)")
    with pytest.raises(RunError, match="has columns that fct_production lacks"):
        ws.run()


def test_a_schedule_outlives_a_failure_and_follows_the_config(ws, retail):
    def statuses():
        return [run["status"] for run in client.get("/api/runs").json()]

    retail.sql("rename table SKU to gone")
    with serving(ws) as client:
        ws.configure(**ws.config, jobs={"often": {"schedule": "* * * ? * *"}})
        wait_for(lambda: "failed" in statuses())
        retail.sql("rename table gone to SKU")
        while "published" not in (seen := wait_for(statuses)):
            assert seen.count("running") <= 1 and seen.count("waiting") <= 2, "ticks during a run collapse into one"
            wait_for(lambda: statuses() != seen)


@pytest.mark.parametrize(
    ("schedule", "expected"),
    [
        ("0 * * ? * *", (3, 12, 1, 0)),
        ("0/5 * * ? * *", (3, 12, 0, 5)),
        ("0 9 * * 1-5", (5, 9, 0, 0)),
        ("0 30 8 ? * SUN", (4, 8, 30, 0)),
    ],
)
def test_cron_from_a_saturday_noon(forms, monkeypatch, schedule, expected):
    schedules = forms.service.schedules
    schedules.zone = UTC
    monkeypatch.setattr(schedules.queue.history, "schedule_kept_until", lambda job: "2024-02-03T12:00:00Z")
    schedules.set({"often": Job(schedule=schedule)})
    assert schedules.due == {"often": datetime(2024, 2, *expected, tzinfo=UTC)}
