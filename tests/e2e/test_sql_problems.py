"""A problem that SQL finds is worded in SQL just as Python words its code and facts."""

import json
import shutil
import string
from contextlib import closing

import duckdb
import pytest
import yaml
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from support.workspace import ROOT, Driver

from loaders.messages import Message

ENTRIES = {
    code: entry
    for path in (ROOT / "models/audit").glob("*/*.yml")
    for model in yaml.safe_load(path.read_bytes())["models"]
    for code, entry in model["config"]["meta"]["messages"].items()
}
CELLS = ["plain", "", None, 'O\'Neil said "no"', "C:\\new\\", "a\tb\nc\x01d\x1f", "{cell} {{ 1 }} 100%", "Żółć 😀"]


def facts_of(entry):
    words = "".join(entry.get(part, "") for part in ("text", "terminal", "owner"))
    return {name for _, name, _, _ in string.Formatter().parse(words) if name}


def every_problem_sql(ws, target):
    """A query of each problem for each row of `cells`, with the cell as all of its facts."""
    calls = (("s", "t", "id", code, dict.fromkeys(facts_of(entry), "cell")) for code, entry in ENTRIES.items())
    selects = ("select {{ starloom.problem" + repr(call) + " }} from cells" for call in calls)
    ws.write("models/every_problem.sql", "\nunion all\n".join(selects))
    model = {"name": "every_problem", "config": {"meta": {"messages": ENTRIES}}}
    ws.write("models/every_problem.yml", yaml.safe_dump({"models": [model]}))
    ws.write("dbt_project.yml", "{name: starloom, profile: starloom, flags: {send_anonymous_usage_stats: false}}")
    shutil.copytree(ROOT / "macros", ws.folder / "macros")
    options = ["--project-dir", str(ws.folder), "--profiles-dir", str(ROOT), "--target", target, "--quiet"]
    outcome = dbtRunner().invoke(["compile", *options])
    DuckDBConnectionManager.close_all_connections()
    assert outcome.success, outcome.exception
    return outcome.result.results[0].node.compiled_code


@pytest.fixture(scope="module")
def on_duckdb(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("STARLOOM_DUCKDB_PATH", ":memory:")
        query = every_problem_sql(Driver(tmp_path_factory.mktemp("problems")), "duckdb")
    with duckdb.connect() as db:
        db.execute("create table cells (id int, cell text)")
        db.executemany("insert into cells values (?, ?)", list(enumerate(CELLS)))
        return db.execute(query).fetchall()


def test_detail_is_pythons_wording_of_the_code_and_the_facts(on_duckdb):
    assert len(on_duckdb) == len(ENTRIES) * len(CELLS)
    for _, _, record, reason, detail, code, facts in on_duckdb:
        cell, message = CELLS[int(record)], Message(code, **json.loads(facts))
        assert message.facts == dict.fromkeys(facts_of(ENTRIES[code]), "(none)" if cell is None else cell)
        assert (reason, detail.strip()) == (message.entry.reason, str(message)) and reason


def test_mariadb_gives_the_same_texts(on_duckdb, ws, mariadb, schema):
    database = mariadb.database("create table cells (id int, cell longtext) charset utf8mb4 collate utf8mb4_nopad_bin")
    with closing(database.connect()) as connection, connection.cursor() as cursor:
        cursor.executemany("insert into cells values (%s, %s)", list(enumerate(CELLS)))
        cursor.execute("set names utf8mb4 collate utf8mb4_nopad_bin")
        cursor.execute(every_problem_sql(ws, "mysql"))
        assert sorted(cursor.fetchall()) == sorted(on_duckdb)
