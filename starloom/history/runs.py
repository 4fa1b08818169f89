"""The record of runs."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, TypeAdapter

from loaders.landing.raw_table import stamp
from loaders.landing.step import TableReport
from loaders.messages import Message
from starloom.history.database import SQL, HistoryDatabase, Worded, read_message
from starloom.workspace.project import starloom_project

Status = Literal["waiting", "running", "published", "unchanged", "loaded", "failed", "stopped"]

LISTS = ("tables", "exports", "notes", "log")
KILLED = Message("run_killed")
KEPT_FOLLOW_RUNS = 1000
KEPT_RUNS = 5000
ALWAYS_KEPT_RUNS = 500
"""How many of the newest runs stay, even if they found nothing."""


def worth_showing(tables: Iterable[TableReport]) -> Iterator[TableReport]:
    """Leaves out the internal tables, and the empty ones that the user did not ask for."""
    for table in tables:
        source = starloom_project().sources.get(table.source)
        role = source.domain_role if source else "main"
        was_asked_for = table.method != "absent" and role != "included"
        if role != "internal" and (was_asked_for or table.succeeded or table.deleted or table.problems):
            yield table


@dataclass(frozen=True)
class LogEntry:
    clock: str
    """The time of day in UTC, such as 09:30:00."""
    text: Message | str
    is_detail: bool = False
    """Whether it only said what was going on at that moment."""


def log_lines(log: list[LogEntry]) -> list[str]:
    return [f"{each.clock} {'  ' * each.is_detail}{line}" for each in log for line in str(each.text).splitlines()]


@dataclass
class Run:
    """One command, as the history and `--json` give it."""

    command: str
    """Such as run, load, publish or remove; or under `starloom serve`, refresh (of one source) or follow."""
    job: str | None = None
    """The job of a run. For the console's refresh or remove, the source."""
    id: int | None = None
    status: Status = "running"
    started_at: str = field(default_factory=stamp)
    seconds: float | None = None
    message: Annotated[Message | None, PlainSerializer(lambda fault: str(fault or ""), return_type=str)] = None
    """Why it failed or stopped."""
    tables: list[TableReport] = field(default_factory=list)
    exports: list[str] = field(default_factory=list)
    notes: list[Worded] = field(default_factory=list)
    """What went wrong without stopping the run."""
    log: Annotated[list[LogEntry], PlainSerializer(log_lines)] = field(default_factory=list)
    problems: int = 0
    """The problems that readers see once it is over."""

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
    def shown_tables(self) -> list[TableReport]:
        return list(worth_showing(self.tables))

    @property
    def changed(self) -> int:
        return self.total("changed")

    def total(self, count: str) -> int:
        return sum(getattr(table, count) for table in self.tables)


RUNS = TypeAdapter(Run)


class History(HistoryDatabase):
    def save(self, run: Run) -> None:
        values = vars(run) | {name: json.dumps(getattr(run, name), default=vars) for name in LISTS}
        values["message"] = run.message.to_json() if run.message else ""
        places = ", ".join(f":{name}" for name in values)
        with self._connected() as db:
            run.id = db.execute(f"replace into runs ({', '.join(values)}) values ({places})", values).lastrowid
            if run.is_over:
                db.execute(SQL["prune_follow_runs"], [KEPT_FOLLOW_RUNS])
                db.execute(SQL["prune_runs"], {"kept": KEPT_RUNS, "always_kept": ALWAYS_KEPT_RUNS})

    def close_abandoned(self, status: Status) -> bool:
        """Marks any runs with that status as stopped. The caller knows that no process is at work on them."""
        with self._connected() as db:
            closing = "update runs set status = 'stopped', message = ? where status = ?"
            return db.execute(closing, (KILLED.to_json(), status)).rowcount > 0

    def redact_failures(self) -> None:
        """Takes the private facts out of the messages and logs of failed runs, and out of the file."""
        for run in self._runs("status = 'failed'"):
            log = [
                replace(each, text=each.text.redacted()) if isinstance(each.text, Message) else each for each in run.log
            ]
            notes = [note.redacted() for note in run.notes]
            self.save(replace(run, message=run.message and run.message.redacted(), notes=notes, log=log))
        with self._connected() as db:
            db.execute("delete from run_failure")
            db.executescript("vacuum; pragma wal_checkpoint(truncate)")

    def runs(self, limit: int, before: int | None = None) -> list[Run]:
        return self._runs("coalesce(id < ?, true) order by id desc limit ?", before, limit)

    def unfinished(self) -> list[Run]:
        """The runs that are running or waiting, oldest first."""
        return self._runs("status in ('waiting', 'running') order by id")

    def note_schedule(self, job: str, is_new: bool) -> None:
        """Records since when a job has had its schedule. That of one which is not new may be known already."""
        with self._connected() as db:
            db.execute(
                f"insert or {'replace' if is_new else 'ignore'} into scheduled_jobs values (?, ?)", (job, stamp())
            )

    def schedule_kept_until(self, job: str) -> str:
        """When a scheduled job last began a run that came to its end. Or when it got its schedule, if later."""
        [(time,)] = self._select(SQL["schedule_kept_until"], job)
        return str(time)

    def run(self, run_id: int) -> Run | None:
        return next(iter(self._runs("id = ?", min(max(run_id, 0), 2**62))), None)

    def last(self, job: str | None, *, command: str = "run", successful: bool = False) -> Run | None:
        """The newest run of a job, or for None of all sources."""
        outcome = "status in ('published', 'unchanged')" if successful else "true"
        runs = self._runs(f"command = ? and job is ? and {outcome} order by id desc limit 1", command, job)
        return runs[0] if runs else None

    def _runs(self, condition: str, *values: object) -> list[Run]:
        return [_run(dict(row)) for row in self._select(f"select * from runs where {condition}", *values)]


def _run(row: dict[str, Any]) -> Run:
    row |= {name: json.loads(row[name]) for name in LISTS}
    row["message"] = read_message(row["message"]) if row["message"] else None
    # Formats 1 and 2 stored notes and the log as lines of text.
    row["notes"] = [read_message(note) if isinstance(note, str) else note for note in row["notes"]]
    row["log"] = [
        LogEntry(line[:8], read_message(line[9:]), line[9:].startswith(" ")) if isinstance(line, str) else line
        for line in row["log"]
    ]
    return RUNS.validate_python(row)
