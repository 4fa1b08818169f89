"""How things stand now: each table as readers see it, the sources that are stale, why runs fail, and who knows."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from itertools import groupby

from loaders.globs import matching
from loaders.landing.raw_table import stamp
from loaders.landing.step import TableReport
from loaders.messages import Message
from starloom.history.database import HistoryDatabase, Worded, read_message
from starloom.history.runs import worth_showing
from starloom.workspace.folder import Workspace


@dataclass(frozen=True)
class StaleSource:
    """A source whose last load failed. It keeps the rows of its last good one."""

    source: str
    cause: Worded
    last_loaded_at: str | None

    @property
    def age(self) -> Message:
        """How old its rows are."""
        if not self.last_loaded_at:
            return Message("never_loaded")
        return Message("last_good_load", time=self.last_loaded_at, utc=self.last_loaded_at[:19].replace("T", " "))

    @property
    def problem(self) -> Message:
        return Message("stale_source", source=self.source, cause=self.cause, age=self.age)


@dataclass(frozen=True)
class PublishedSource:
    """A source as readers see it."""

    source: str
    synced_at: str
    records: int
    problems: int
    saved_at: str | None
    """When the newest file that it was read from had been saved."""


@dataclass
class Recipient:
    """What an address under `notify:` has been told is failing, and what is still to be sent to it."""

    failing: list[str] = field(default_factory=list)
    unsent: list[str] = field(default_factory=list)
    address: str = ""
    """As starloom.yml last had it, for when that file cannot be read."""
    digest: str = ""
    """The period of the last digest that it was sent."""


class Health(HistoryDatabase):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace, self.sources = workspace, workspace.config.source_names

    def file_time(self, source: str) -> str | None:
        """When the newest file at a source's path was saved or uploaded, if there is one."""
        folder, options = self.workspace.folder, self.workspace.config.sources.by_name.get(source)
        files = (folder / name for name in matching(folder, options.path)) if options and options.path else ()
        times = [file.stat().st_mtime for file in files if file.is_file()]
        return stamp(datetime.fromtimestamp(max(times), UTC)) if times else None

    def tables(self) -> list[TableReport]:
        """The tables of the sources in starloom.yml, each as of the last load that readers see."""
        rows = self._select("select report from tables order by source, name")
        reports = (TableReport(**json.loads(report)) for (report,) in rows)
        return [report for report in worth_showing(reports) if report.source in self.sources]

    def sources_as_published(self) -> list[PublishedSource]:
        sources = []
        for source, group in groupby(self.tables(), key=lambda table: table.source):
            tables = list(group)
            records, problems = sum(table.succeeded for table in tables), sum(table.problems for table in tables)
            oldest = min(tables, key=lambda table: table.synced_at)
            sources.append(PublishedSource(source, oldest.synced_at, records, problems, oldest.saved_at))
        return sources

    def stale_sources(self) -> list[StaleSource]:
        rows = self._select("select * from stale_sources order by source")
        return [StaleSource(name, read_message(cause), time) for name, cause, time in rows if name in self.sources]

    def unpublished_sources(self) -> set[str]:
        """The sources that have had a load since the last publish."""
        return {row["source"] for row in self._select("select source from unpublished_tables")}

    def run_failure(self) -> Message | None:
        """Why the last run did not publish or export, where no source is to blame."""
        return next((read_message(row["cause"]) for row in self._select("select cause from run_failure")), None)

    def record_load(self, sources: Collection[str], tables: list[TableReport], stale: list[StaleSource]) -> None:
        """Records a load of those sources. Its tables wait for a publish."""
        saved_at = {source: self.file_time(source) for source in sources}
        tables = [replace(table, saved_at=saved_at.get(table.source)) for table in tables]
        with self._connected() as db:
            reports = [(table.source, table.table, json.dumps(asdict(table))) for table in tables]
            db.executemany("replace into unpublished_tables values (?, ?, ?)", reports)
            db.executemany("delete from stale_sources where source = ?", [(source,) for source in sources])
            rows = [(each.source, each.cause.to_json(), each.last_loaded_at) for each in stale]
            db.executemany("replace into stale_sources values (?, ?, ?)", rows)

    def record_publish(self, problems: Mapping[tuple[str, str], int]) -> None:
        """Records that readers see every load so far, with that many problems by source and table."""
        with self._connected() as db:
            db.execute("replace into tables select * from unpublished_tables")
            db.execute("delete from unpublished_tables")
            for source, name, report in db.execute("select * from tables").fetchall():
                counted = json.loads(report) | {"problems": problems.get((source, name), 0)}
                db.execute("replace into tables values (?, ?, ?)", (source, name, json.dumps(counted)))

    def set_run_failure(self, cause: Message | None) -> None:
        with self._connected() as db:
            db.execute("delete from run_failure")
            db.execute("insert into run_failure select ?1 where ?1 is not null", (cause and cause.to_json(),))

    def forget_tables(self, identifiers: Collection[str]) -> None:
        """Forgets raw tables that were dropped."""
        with self._connected() as db:
            for table in ("tables", "unpublished_tables"):
                statement = f"delete from {table} where source || '__' || name = ?"
                db.executemany(statement, [(identifier,) for identifier in identifiers])

    def recipients(self) -> dict[str, Recipient]:
        """They go by a digest of the address."""
        if (format_2_file := self.path.with_name("notifications.json")).exists():
            with suppress(ValueError, TypeError):
                stored = json.loads(format_2_file.read_bytes())
                self.set_recipients({digest: Recipient(**each) for digest, each in stored.items()})
            format_2_file.unlink()
        return {
            digest: Recipient(**json.loads(content)) for digest, content in self._select("select * from recipients")
        }

    def set_recipients(self, recipients: dict[str, Recipient]) -> None:
        with self._connected() as db:
            db.execute("delete from recipients")
            rows = [(digest, json.dumps(asdict(recipient))) for digest, recipient in recipients.items()]
            db.executemany("insert into recipients values (?, ?)", rows)
