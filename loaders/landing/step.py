"""The landing step: makes one raw table agree with an extract, logs what changed, and files what cannot land.

It works through these temporary tables, in order. Their statements are in step.sql.

    incoming   the extract's rows, typed, with row keys if the table has no key
    rejected   those that cannot land, each with its message
    accepted   the others
    differing  the keys at which those differ from raw, each with its operation
    arrived    accepted rows that raw does not have yet: inserts, and the new side of updates
    departed   rows of raw that must go: deletes, and the old side of updates
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from loaders import sql
from loaders.landing.casting import UNREADABLE_ROW, query_batch, typed_rows
from loaders.landing.extract import FAULT, FILE, PLACE, Extract
from loaders.landing.problems import ROWS_PER_INSERT, Remark, file_problems
from loaders.landing.raw_table import KEY_HASH, ROW_KEY, Columns, RawTable, columns_sql, problems_of, utc_now
from loaders.messages import Message, message_sql

# The limits of the change log. For a load past both, it is cheaper that the models reconsider every key.
MOST_LOGGED_ROWS = 50_000
MOST_LOGGED_SHARE = 0.25


@dataclass
class TableReport:
    """What a load did to one table, as the history and `--json` give it. docs/commands.md describes the counts."""

    source: str
    table: str
    method: str = ""
    read: int = 0
    inserted: int = 0
    updated: int = 0
    deleted: int = 0
    succeeded: int = 0
    """Records in raw."""
    failed: int = 0
    """Records at the source that cannot land."""
    problems: int = 0
    """Its rows in audit.problems: those records, and what the models found."""
    synced_at: str = ""
    checked_at: str | None = None
    file: str | None = None
    """The backup that it was read from."""
    reaches: str | None = None
    """The date in that backup's dump, or else its latest timestamp. Either is by the source's clock."""
    saved_at: str | None = None
    """When its source's newest file was saved or uploaded, as of that load. Only the published record has it."""

    @property
    def changed(self) -> int:
        return self.inserted + self.updated + self.deleted


Watcher = Callable[[TableReport], None]
"""Is shown a table's counts before its read, after each batch, and at its end. It runs on the load's own thread."""


class Landing:
    """Lands one extract, inside the caller's transaction, and adds what it does to `counts`."""

    def __init__(self, raw: RawTable, extract: Extract, counts: TableReport, watch: Watcher) -> None:
        self.raw, self.extract, self.counts, self.watch = raw, extract, counts, watch
        self.table, self.db = extract.table, raw.db
        self.values = Columns(column.name for column in self.table.columns)
        self.columns = self.values if self.table.key else Columns([*self.values, ROW_KEY])
        self.key = Columns(self.table.key or [ROW_KEY])
        self._run = partial(raw.run, values=self.values, columns=self.columns, key=self.key)
        self.is_unique = extract.unique
        """Whether no key is NULL or comes twice, which spares a copy of every row."""

    def run(self) -> None:
        raw, extract, table = self.raw, self.extract, self.table
        is_first_load = not raw.holds(self.table)
        if is_first_load:
            raw.recreate(self.table)
        if extract.method != "unchanged":
            self._land(is_first_load=is_first_load)
        if is_first_load:
            raw.advance(is_logged=False)
        if table.filter and not (table.optional or table.may_empty or raw.count() or raw.count_problems(table)):
            file_problems(self.db, table.source, table.name, [Remark("filter", Message("filter_keeps_no_row"))])
        raw.bookmark, raw.synced_at = extract.bookmark, utc_now()
        if extract.is_complete:
            raw.checked_at = raw.synced_at

    def _land(self, *, is_first_load: bool) -> None:
        if self.extract.is_complete and self.raw.count_problems(self.table):
            self.db.execute(f"delete from raw._problems where {problems_of(self.table)}")
        if self.extract.batches == [] and self.extract.scope_sql == "false":
            return  # It is known, before any read, to have no row and to delete none.
        may_have_repeats = not self.table.key and self.extract.files > 1 and not self.table.count_repeats
        is_direct = is_first_load and (self.is_unique if self.table.key else not may_have_repeats)
        self._stage(straight_into_raw=is_direct)
        has_null = " or ".join(f"{sql.name(name)} is null" for name in self.key)
        self.is_unique = self.is_unique or not self.table.key or not self._run("find_faulty_key", has_null=has_null)
        self._reject()
        file_problems(self.db, self.table.source, self.table.name, self.extract.remarks)
        if may_have_repeats:
            self._settle_repeats()
        if not self.table.key:
            self._run("number_equal_rows", rows=self.raw.rows if is_direct else "incoming")
        kind = "view" if self.is_unique or is_first_load else "table"
        self._run("accept", kind=kind, distinct="" if self.is_unique else "distinct")
        if is_first_load:
            self.counts.inserted += self.raw.scalar(f"insert into {self.raw.rows} from accepted")
        else:
            self._apply_changes()
        self.db.execute(f"drop {kind} accepted")

    def _stage(self, *, straight_into_raw: bool) -> None:
        """Fills `incoming`. On a first load, good rows skip it where no other row can keep them from landing."""
        self._run("create_incoming", definitions=columns_sql(self.table, with_row_key=True))
        # Workspaces store row keys, so they must not change. KEY_HASH depends on the server, and is left out.
        digest = f"md5(to_json(row({Columns(name for name in self.values if name != KEY_HASH)})))"
        columns = f"{self.values}" if self.table.key else f"{self.values}, if({FAULT} is null, {digest} || '-1', null)"
        into_incoming = f"insert into incoming select {columns}, {FILE}, {PLACE}, {FAULT} from arrow_batch"
        for batch in self.extract.batches:
            rows = typed_rows(self.db, self.extract, batch)
            if straight_into_raw:
                has_faults = rows[FAULT].null_count < len(rows)
                good = rows.filter(rows[FAULT].is_null()) if has_faults else rows
                query_batch(self.db, good, f"insert into {self.raw.rows} select {columns} from arrow_batch")
                self.counts.inserted += len(good)
                rows = rows.filter(rows[FAULT].is_valid()) if has_faults else rows[:0]
            if len(rows):
                query_batch(self.db, rows, into_incoming)
            self.counts.read += len(batch)
            self.watch(self.counts)

    def _reject(self) -> None:
        """Fills `rejected`, and files its rows in raw._problems."""
        self._run("reject_unreadable_rows", message=UNREADABLE_ROW)
        if not self.is_unique:
            self._reject_faulty_keys()
        record = f"nullif(concat_ws(', ', {sql.names(self.table.key) or 'null'}), '')"
        rows = self.db.execute(f"select coalesce({record}, {PLACE}, '?'), _message from rejected").to_arrow_table()
        for batch in rows.to_batches(ROWS_PER_INSERT):
            records, messages = batch.to_pydict().values()
            remarks = map(Remark, records, map(Message.from_json, messages))
            file_problems(self.db, self.table.source, self.table.name, remarks)

    def _reject_faulty_keys(self) -> None:
        key = list(map(self.table.column, self.key))
        # A row cannot be told by an optional part of its key alone, such as the day from which a price holds.
        required = [column for column in key if not column.optional] or key
        required_titles, titles = (sql.text(", ".join(each.source_name for each in some)) for some in (required, key))
        self._run(
            "reject_faulty_keys",
            key_is_empty=" and ".join(f"{sql.name(column.name)} is null" for column in required),
            no_key=message_sql("no_key", place=PLACE, columns=required_titles),
            key_used_twice=message_sql("key_used_twice", place=PLACE, columns=titles),
        )

    def _settle_repeats(self) -> None:
        """Drops the rows that an earlier file has whole. Until the user has asked for that, they are a problem."""
        for place, rows, file in self._run("find_repeats"):
            if self.table.count_repeats is None:
                message = Message("rows_repeated", table=self.table, rows=rows, file=file)
                file_problems(self.db, self.table.source, self.table.name, [Remark(place, message)])
        if self.table.count_repeats is False:
            self._run("drop_repeats")

    def _apply_changes(self) -> None:
        """Compares `accepted` with raw, and applies and logs the difference."""
        counts, kind = self.counts, "view" if self.extract.scope_sql == "true" else "table"
        compared = self._compared_sql()
        either_key = ", ".join(f"coalesce(new.{name}, old.{name}) as {name}" for name in map(sql.name, self.key))
        [(inserted, updated, deleted)] = self._run("compare", kind=kind, compared=compared, either_key=either_key)
        counts.inserted += inserted
        counts.updated += updated
        counts.deleted += deleted
        if changed := inserted + updated + deleted:
            is_logged = changed <= max(MOST_LOGGED_ROWS, MOST_LOGGED_SHARE * self.raw.count())
            self.raw.advance(is_logged=is_logged)
            self._run("apply_changes", is_logged=is_logged)
        self.db.execute(f"drop {kind} compared")

    def _compared_sql(self) -> str:
        """A query of the rows of raw that the extract speaks for: those in its scope, and any whose key it has.

        A rejected row counts, so that its old version leaves raw. A new workspace would not have that version.
        """
        rows = f"select {self.columns} from {self.raw.rows} as kept"
        in_scope = f"{rows} where {self.extract.scope_sql}"
        if self.extract.scope_sql == "true" or not self.table.key:
            return in_scope
        return f"{in_scope} union {rows} semi join incoming on {self.key:kept=incoming}"
