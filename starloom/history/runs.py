"""The record of runs. It is in SQLite, so it can be read while a run is going on."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from loaders.landing.sync import TableResult
from starloom.workspace.folder import Workspace

Status = Literal["waiting", "running", "published", "unchanged", "loaded", "failed", "stopped"]

LISTS = ("tables", "exports", "notes", "log")
KILLED = "Its process ended before it did."
KEPT_FOLLOW_RUNS = 1000
SCHEMA = """
pragma journal_mode = wal;
pragma synchronous = normal;
create table if not exists runs (
    id integer primary key autoincrement, command text, job text, status text, started_at text, seconds real,
    message text, tables text, exports text, notes text, log text, problems integer
);
create table if not exists tables (source text, name text, report text, primary key (source, name));
"""


def stamp(moment: datetime | None = None) -> str:
    """A time in UTC, by default now, as ISO text."""
    return f"{moment or datetime.now(UTC):%Y-%m-%dT%H:%M:%S}Z"


@dataclass
class TableReport:
    """What a run did to one table. docs/commands.md describes the counts."""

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

    @staticmethod
    def of(result: TableResult) -> "TableReport":
        """The report of a load that has just ended."""
        return TableReport(
            source=result.source,
            table=result.table,
            method=result.method,
            read=result.read,
            inserted=result.inserted,
            updated=result.updated,
            deleted=result.deleted,
            succeeded=result.rows,
            failed=result.rejected,
            problems=result.rejected,
            synced_at=stamp(),
            checked_at=stamp(result.checked_at) if result.checked_at else None,
        )


@dataclass
class Run:
    """One command, as the history and `--json` give it."""

    command: str
    """One of run, load and publish; or under `starloom serve`, follow or docs."""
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
    log: list[str] = field(default_factory=list)
    problems: int = 0

    @property
    def is_over(self) -> bool:
        return self.status not in ("waiting", "running")

    @property
    def is_successful(self) -> bool:
        return self.status in ("published", "unchanged", "loaded")

    @property
    def found_nothing(self) -> bool:
        return self.status == "unchanged"

    @property
    def changed(self) -> int:
        return sum(map(self.total, ("inserted", "updated", "deleted")))

    def total(self, count: str) -> int:
        return sum(getattr(table, count) for table in self.tables)


class History:
    def __init__(self, workspace: Workspace) -> None:
        self.path = workspace.private / "history.sqlite"

    def save(self, run: Run) -> None:
        values = asdict(run)
        values |= {name: json.dumps(values[name]) for name in LISTS}
        places = ", ".join(f":{name}" for name in values)
        with self._connected() as db:
            run.id = db.execute(f"replace into runs ({', '.join(values)}) values ({places})", values).lastrowid
            if run.command == "follow":
                kept = (
                    f"select id from runs where command = 'follow' order by id desc limit 1 offset {KEPT_FOLLOW_RUNS}"
                )
                db.execute(f"delete from runs where command = 'follow' and id <= ({kept})")

    def save_tables(self, tables: list[TableReport]) -> None:
        with self._connected() as db:
            reports = [(table.source, table.table, json.dumps(asdict(table))) for table in tables]
            db.executemany("replace into tables values (?, ?, ?)", reports)

    def close_abandoned(self, status: Status) -> None:
        """Marks the runs with that status as stopped. The caller knows that no process is at work on them."""
        with self._connected() as db:
            db.execute("update runs set status = 'stopped', message = ? where status = ?", (KILLED, status))

    def runs(self, limit: int, before: int | None = None) -> list[Run]:
        return self._runs("coalesce(id < ?, true) order by id desc limit ?", before, limit)

    def run(self, run_id: int) -> Run | None:
        return next(iter(self._runs("id = ?", min(max(run_id, 0), 2**62))), None)

    def last(self, job: str | None, *, successful: bool = False) -> Run | None:
        """The newest run of a job, or for None of all sources."""
        outcome = "status in ('published', 'unchanged')" if successful else "true"
        return next(iter(self._runs(f"command = 'run' and job is ? and {outcome} order by id desc limit 1", job)), None)

    def _runs(self, condition: str, *values: object) -> list[Run]:
        return [_run(dict(row)) for row in self._select(f"select * from runs where {condition}", *values)]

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
