"""The landing step: makes one raw table agree with an extract, logs what changed, and files what cannot land.

It works through these temporary tables, in order:

    incoming   the extract's rows, typed
    rejected   those that cannot land, each with its message
    accepted   the others
    differing  the keys at which those differ from raw, each with its operation
    arrived    accepted rows that raw does not have yet: inserts, and the new side of updates
    departed   rows of raw that must go: deletes, and the old side of updates
"""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa

from loaders import sql
from loaders.landing.casting import typed_rows_sql, unreadable_row_sql
from loaders.landing.extract import FAULT, PLACE, Extract
from loaders.landing.problems import ROWS_PER_INSERT, Remark, file_problems
from loaders.landing.raw_table import KEY_HASH, ROW_KEY, RawTable, columns_sql, problems_of, utc_now
from loaders.messages import Message, message_sql

# The limits of the change log. For a load past both, it is cheaper that the models reconsider every key.
MOST_LOGGED_ROWS = 50_000
MOST_LOGGED_SHARE = 0.25


@dataclass
class Counts:
    """The rows that a load read from its source, and what it did to raw."""

    read: int = 0
    inserted: int = 0
    updated: int = 0
    deleted: int = 0

    @property
    def changed(self) -> int:
        return self.inserted + self.updated + self.deleted


class Landing:
    """Lands one extract, inside the caller's transaction."""

    def __init__(self, raw: RawTable, extract: Extract) -> None:
        self.raw, self.extract = raw, extract
        self.table, self.db = extract.table, raw.db
        self.values = [column.name for column in self.table.columns]
        self.columns = self.values if self.table.key else [*self.values, ROW_KEY]
        self.key = self.table.key or (ROW_KEY,)
        self.counts = Counts()
        self.is_unique = extract.unique
        """Whether no key is NULL or comes twice, which spares a copy of every row."""

    def run(self, on_rows: Callable[[int], None]) -> Counts:
        raw, extract = self.raw, self.extract
        is_first_load = not raw.holds(self.table)
        if is_first_load:
            raw.recreate(self.table)
        if extract.method != "unchanged":
            self._land(on_rows, is_first_load=is_first_load)
        if is_first_load:
            raw.advance(is_logged=False)
        raw.bookmark, raw.synced_at = extract.bookmark, utc_now()
        if extract.is_complete:
            raw.checked_at = raw.synced_at
        return self.counts

    def _land(self, on_rows: Callable[[int], None], *, is_first_load: bool) -> None:
        if self.extract.is_complete and self.raw.count_problems(self.table):
            self.db.execute(f"delete from raw._problems where {problems_of(self.table)}")
        if self.extract.is_empty:
            return
        self._stage(on_rows, straight_into_raw=is_first_load and self.extract.unique)
        self.is_unique = self.is_unique or self._has_sound_keys()
        self._reject()
        file_problems(self.db, self.table.source, self.table.name, self.extract.remarks)
        self._accept()
        if is_first_load:
            self.counts.inserted += self.raw.scalar(f"insert into {self.raw.rows} from accepted")
        else:
            self._apply_changes()
        self.db.execute(f"drop {'view' if self.is_unique else 'table'} accepted")

    def _stage(self, on_rows: Callable[[int], None], *, straight_into_raw: bool) -> None:
        """Fills `incoming`. On a first load of keys that are known to be unique, good rows skip it."""
        self._create("incoming", f"({columns_sql(self.table)}, {PLACE} varchar, {FAULT} varchar)")
        for batch in self.extract.batches:
            typed = f"({typed_rows_sql(self.extract, 'arrow_batch', batch.column_names)})"
            landed = 0
            if straight_into_raw:
                good_rows = f"select {sql.names(self.values)} from {typed} where {FAULT} is null"
                landed = self._insert(batch, f"{self.raw.rows} {good_rows}")
            if landed < batch.num_rows:
                self._insert(batch, f"incoming from {typed} where {FAULT} is not null or not {straight_into_raw}")
            self.counts.inserted += landed
            self.counts.read += batch.num_rows
            on_rows(batch.num_rows)

    def _insert(self, batch: pa.Table, into: str) -> int:
        # The batch is registered as a stream, since DuckDB would hold a table in memory until the commit.
        self.db.register("arrow_batch", pa.RecordBatchReader.from_batches(batch.schema, iter(batch.to_batches())))
        return int(self.raw.scalar(f"insert into {into}"))

    def _has_sound_keys(self) -> bool:
        """Whether the table has a key, which no row of `incoming` lacks or shares."""
        if not self.table.key:
            return False
        key = sql.names(self.key)
        is_faulty = " or ".join(["count(*) > 1", *(f"{sql.name(name)} is null" for name in self.key)])
        return not self.db.execute(f"select {key} from incoming group by {key} having {is_faulty} limit 1").fetchall()

    def _reject(self) -> None:
        """Fills `rejected`, and files its rows in raw._problems."""
        rejected = f"select *, {unreadable_row_sql()} as _message from incoming where {FAULT} is not null"
        if self.table.key and not self.is_unique:
            rejected += f" union all {self._faulty_keys_sql()}"
        self._create("rejected", f"as {rejected}")
        record = f"nullif(concat_ws(', ', {sql.names(self.table.key) or 'null'}), '')"
        rows = self.db.execute(f"select coalesce({record}, {PLACE}, '?'), _message from rejected").to_arrow_table()
        for batch in rows.to_batches(ROWS_PER_INSERT):
            records, messages = batch.to_pydict().values()
            remarks = map(Remark, records, map(Message.from_json, messages))
            file_problems(self.db, self.table.source, self.table.name, remarks)

    def _faulty_keys_sql(self) -> str:
        """A query of the readable rows whose key is empty, or is also that of a row with other values."""
        key = sql.names(self.key)
        # A row cannot be told by an optional part of its key alone, such as the day from which a price holds.
        required = [name for name in self.key if not self.table.column(name).optional] or self.key
        key_is_empty = " and ".join(f"{sql.name(name)} is null" for name in required)
        required_names = sql.text(", ".join(self.table.column(name).source_name for name in required))
        key_names = sql.text(", ".join(self.table.column(name).source_name for name in self.key))
        return f"""
            select *, {message_sql("no_key", place=PLACE, columns=required_names)}
            from incoming where {FAULT} is null and {key_is_empty}
            union all
            select *, {message_sql("key_used_twice", place=PLACE, columns=key_names)}
            from incoming semi join (
                select {key} from incoming
                semi join (select {key} from incoming group by all having count(*) > 1) as doubled
                    on {sql.same(self.key, "incoming", "doubled")}
                where {FAULT} is null and not ({key_is_empty})
                group by all having count(distinct row({sql.names(self.values)})) > 1
            ) as clashes on {sql.same(self.key, "incoming", "clashes")}
            where {FAULT} is null"""

    def _accept(self) -> None:
        """Makes `accepted`. A key with any rejected row is left out. A table with no key gets its row keys here."""
        values = sql.names(self.values)
        if self.table.key:
            accepted = f"""
                select {"" if self.is_unique else "distinct"} {values} from incoming
                anti join rejected on {sql.same(self.key, "incoming", "rejected")}"""
        else:
            # KEY_HASH depends on the source's server, which must not change a row's key.
            digest = f"md5(to_json(row({sql.names(name for name in self.values if name != KEY_HASH)})))"
            accepted = f"""
                select {values}, {digest} || '-' || row_number() over (partition by {digest}) as {ROW_KEY}
                from incoming where {FAULT} is null"""
        self._create("accepted", f"as {accepted}", kind="view" if self.is_unique else "table")

    def _apply_changes(self) -> None:
        """Compares `accepted` with raw, and applies and logs the difference."""
        rows = self.raw.rows
        kind = "view" if self.extract.scope_sql == "true" else "table"
        self._create("compared", f"as {self._compared_sql()}", kind=kind)
        # One join finds the keys that differ, so that all else reads only their rows.
        either_key = ", ".join(f"coalesce(new.{name}, old.{name}) as {name}" for name in map(sql.name, self.key))
        self._create(
            "differing",
            f"""as select {either_key}, case
                when old._is_there is null then 'insert' when new._is_there is null then 'delete' else 'update'
            end as _operation
            from (select *, true as _is_there from accepted) as new
            full join (select *, true as _is_there from compared) as old on {sql.same(self.key, "new", "old")}
            where not ({sql.same([*self.columns, "_is_there"], "new", "old")})""",
        )
        operations = dict(self.db.execute("select _operation, count(*) from differing group by all").fetchall())
        self.counts.inserted = operations.get("insert", 0)
        self.counts.updated = operations.get("update", 0)
        self.counts.deleted = operations.get("delete", 0)
        if self.counts.changed:
            for name, side in (("arrived", "accepted"), ("departed", "compared")):
                same_key = sql.same(self.key, side, "differing")
                self._create(name, f"as select {side}.*, _operation from {side} inner join differing on {same_key}")
        self.db.execute(f"drop {kind} compared")
        if not self.counts.changed:
            return

        is_logged = self.counts.changed <= max(MOST_LOGGED_ROWS, MOST_LOGGED_SHARE * self.raw.count())
        self.raw.advance(is_logged=is_logged)
        if is_logged:
            self._log_changes()
        self.db.execute(f"delete from {rows} as kept using departed where {sql.same(self.key, 'kept', 'departed')}")
        self.db.execute(f"insert into {rows} select {sql.names(self.columns)} from arrived")

    def _compared_sql(self) -> str:
        """A query of the rows of raw that the extract speaks for: those in its scope, and any whose key it has.

        A rejected row counts, so that its old version leaves raw. A new workspace would not have that version.
        """
        rows = f"select {sql.names(self.columns)} from {self.raw.rows} as kept"
        in_scope = f"{rows} where {self.extract.scope_sql}"
        if self.extract.scope_sql == "true" or not self.table.key:
            return in_scope
        return f"{in_scope} union {rows} semi join incoming on {sql.same(self.key, 'kept', 'incoming')}"

    def _log_changes(self) -> None:
        load_id = self.raw.load_id
        self.db.execute(f"""
            insert into {self.raw.changes}
            select {sql.names(self.columns)}, {load_id}, _operation, 'before' from departed
            union all
            select {sql.names(self.columns)}, {load_id}, _operation, 'after' from arrived""")

    def _create(self, name: str, definition: str, kind: str = "table") -> None:
        self.db.execute(f"create or replace temp {kind} {name} {definition}")
