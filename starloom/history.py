"""The record of runs. It is in SQLite, so it can be read while a run is going on."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from starloom.workspace import Workspace

Status = Literal["running", "published", "unchanged", "loaded", "failed", "stopped"]

LISTS = ("tables", "exports", "notes")
SCHEMA = """
create table if not exists runs (
    id integer primary key autoincrement, command text, job text, status text, started_at text, seconds real,
    message text, tables text, exports text, notes text, problems integer
);
create table if not exists tables (source text, name text, report text, primary key (source, name));
"""


def stamp(moment: datetime | None = None) -> str:
    return f"{moment or datetime.now(UTC):%Y-%m-%dT%H:%M:%S}Z"


@dataclass
class TableReport:
    source: str
    table: str
    method: str
    read: int
    inserted: int
    updated: int
    deleted: int
    succeeded: int
    """Records in raw."""
    failed: int
    """Records at the source that cannot land."""
    problems: int
    """Its rows in audit.problems: those records, and what the models found."""
    synced_at: str
    checked_at: str | None


@dataclass
class Run:
    command: str
    job: str | None = None
    id: int | None = None
    status: Status = "running"
    started_at: str = field(default_factory=stamp)
    seconds: float | None = None
    message: str = ""
    tables: list[TableReport] = field(default_factory=list)
    exports: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What went wrong without stopping the run."""
    problems: int = 0

    def total(self, count: str) -> int:
        return sum(getattr(table, count) for table in self.tables)


class History:
    def __init__(self, workspace: Workspace) -> None:
        self.path = workspace.private / "history.sqlite"

    def save(self, run: Run) -> None:
        values = asdict(run)
        values |= {name: json.dumps(values[name]) for name in LISTS}
        with self._connected() as db:
            if run.id is None:
                # The caller has the lock, so a run that is still marked as running was killed.
                db.execute("update runs set status = 'stopped', message = 'It was killed.' where status = 'running'")
            places = ", ".join(f":{name}" for name in values)
            run.id = db.execute(f"replace into runs ({', '.join(values)}) values ({places})", values).lastrowid
            reports = [(table.source, table.table, json.dumps(asdict(table))) for table in run.tables]
            db.executemany("replace into tables values (?, ?, ?)", reports)

    def runs(self, limit: int) -> list[Run]:
        return [_run(dict(row)) for row in self._select("select * from runs order by id desc limit ?", limit)]

    def tables(self) -> list[TableReport]:
        """Each table as of its last load."""
        return [TableReport(**json.loads(row["report"])) for row in self._select("select * from tables order by 1, 2")]

    def _select(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self.path.exists():
            return []
        with self._connected() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            db.row_factory = sqlite3.Row
            db.executescript(SCHEMA)
            yield db


def _run(row: dict[str, Any]) -> Run:
    row |= {name: json.loads(row[name]) for name in LISTS}
    return Run(**row | {"tables": [TableReport(**table) for table in row["tables"]]})
