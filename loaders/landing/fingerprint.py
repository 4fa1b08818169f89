"""Tells from its content whether a database is the one that was loaded, and which of two copies of it is the newer.

A source's YAML names the columns that show this, as `created_column` and `recency_columns`.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

import duckdb

from loaders import sql
from loaders.catalog import Source
from loaders.errors import LoadError
from loaders.landing.casting import query_batch, typed_rows
from loaders.landing.extract import Reader
from loaders.landing.raw_table import STATEMENTS, Columns, RawTable, columns_sql, latest_plausible_time
from loaders.messages import Message


@dataclass
class Fingerprint:
    dumped_at: datetime | None = None
    """The date that a backup says it was made."""
    times: dict[str, datetime] = field(default_factory=dict)
    ids: dict[str, int] = field(default_factory=dict)
    """The highest value of each recency column, as table.column. A table that is missing shows nothing."""
    sample: dict[str, str] = field(default_factory=dict)
    """For some rows of the table with a `created_column`: a digest of the time of creation, by one of the key."""
    extent: dict[str, str] = field(default_factory=dict)
    """The facts of the message `dated_rows` for that table."""

    @staticmethod
    def of(db: duckdb.DuckDBPyConnection, source: Source, dumped_at: datetime | None) -> "Fingerprint":
        """The fingerprint of the source's rows in raw."""
        found, plausible = Fingerprint(dumped_at), latest_plausible_time()
        for table in source.tables:
            raw = RawTable(db, table.identifier)
            # A table can be yet to have its first load, or the first with one of these columns.
            with suppress(duckdb.CatalogException, duckdb.BinderException):
                if table.created_column:
                    columns = {"key": Columns(table.key), "created": sql.name(table.created_column)}
                    found.sample = dict(raw.run("sample", **columns))
                    records = sql.text(table.labels.name or table.name)
                    [(found.extent,)] = raw.run("extent", records=records, plausible=plausible, **columns) or [({},)]
                for name in table.recency_columns:
                    is_id = table.column(name).type.kind in ("integer", "decimal")
                    query = "highest_id" if is_id else "latest_time"
                    [(value,)] = raw.run(query, column=sql.name(name), plausible=plausible)
                    (found.ids if is_id else found.times)[f"{table.name}.{name}"] = value
        return found

    @staticmethod
    def read(reader: Reader, source: Source) -> "Fingerprint":
        """The fingerprint of a source that is not loaded. Only the columns for it are read, and only into memory."""
        with duckdb.connect(config={"temp_directory": ""}) as db:
            db.execute("create schema raw")
            for table in (table for table in source.tables if table.fingerprint_columns):
                names, raw = {*table.key, *table.fingerprint_columns, *table.filter}, RawTable(db, table.identifier)
                columns = tuple(column for column in table.columns if column.name in names)
                extract = reader.read(replace(table, columns=columns, optional=True), raw)
                if extract.method != "absent":
                    db.execute(f"create table {raw.rows} ({columns_sql(extract.table)})")
                for batch in extract.batches:
                    insert = f"insert into {raw.rows} by name select {Columns(names)} from arrow_batch"
                    query_batch(db, typed_rows(db, extract, batch), insert)
            return Fingerprint.of(db, source, reader.dumped_at)

    @property
    def reaches(self) -> datetime | None:
        return self.dumped_at or max({*self.times.values()} - {datetime.min}, default=None)

    @property
    def summary(self) -> Message:
        rows = Message("dated_rows", **self.extent) if self.extent else Message("undated_rows")
        return Message("rows_as_of", rows=rows, moment=f"{self.reaches:%Y-%m-%d %H:%M:%S}") if self.reaches else rows

    def is_of_another_database(self, other: "Fingerprint") -> bool:
        """Whether the two have no row in common, or most of their common keys were created at other times."""
        agreements = [self.sample[key] == other.sample[key] for key in self.sample.keys() & other.sample.keys()]
        return bool(self.sample and other.sample) and sum(agreements) < max(agreements.count(False), 1)

    def is_older_than(self, other: "Fingerprint") -> bool:
        return self._newest_change_missing_from(other) < other._newest_change_missing_from(self)

    def _newest_change_missing_from(self, other: "Fingerprint") -> datetime:
        """The latest time at which this one is ahead. An id has none, so it counts as of the dump, or as new."""
        ahead = [time for name, time in self.times.items() if time > other.times.get(name, time)]
        if self.dumped_at and other.dumped_at and self.dumped_at > other.dumped_at:
            ahead.append(self.dumped_at)
        has_higher_id = any(highest > other.ids.get(name, highest) for name, highest in self.ids.items())
        return max(ahead, default=(self.dumped_at or datetime.max) if has_higher_id else datetime.min)


def hold_back_if_wrong(db: duckdb.DuckDBPyConnection, source: Source, theirs: Fingerprint, file: str | None) -> None:
    """Raises LoadError if a backup, or with no `file` a live database, must not replace the source's rows in raw."""
    identifiers = ", ".join(sql.text(table.identifier) for table in source.tables)
    # Another cursor is outside any transaction of `db`, and sees raw as it was before a load that is under way.
    with db.cursor() as committed:
        [(dumped_at,)] = committed.execute(STATEMENTS["dumped_at"].format(identifiers=identifiers)).fetchall()
        ours = Fingerprint.of(committed, source, dumped_at)
    facts = {"file": file, "theirs": theirs.summary, "ours": ours.summary, "kind": source.labels.kind}
    if theirs.is_of_another_database(ours):
        objection = Message("backup_of_another" if file else "database_of_another", **facts)
        raise LoadError("load_held_back", source=source.name, objection=objection)
    if file and theirs.is_older_than(ours):
        raise LoadError("load_held_back", source=source.name, objection=Message("backup_is_older", **facts))
