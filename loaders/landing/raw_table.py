"""The tables of the raw schema, and their rows in raw._tables. Only this module creates or alters them."""

import hashlib
import json
import time
from collections import ChainMap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from duckdb import CatalogException, DuckDBPyConnection

from loaders import sql
from loaders.catalog import Column, Source, Table
from loaders.column_types import TEXT

# Columns that Starloom adds: the key of a table that has none, and the hashes by which MySQL tables are compared.
ROW_KEY, ROW_HASH, KEY_HASH = "_row_key", "_row_hash", "_key_hash"
STATE_COLUMNS = "table_name, shape, load_id, logged_after, bookmark, synced_at, checked_at"
OUTDATED = "outdated"
"""The shape of a table whose columns were changed after its last load. The next load reads it whole."""
STATEMENTS = dict(ChainMap(*map(sql.statements, Path(__file__).parent.glob("*.sql"))))
"""The SQL of this folder's .sql files, by name. Each piece has {fields}, which `RawTable.run` fills in."""


class Columns(tuple[str, ...]):
    """Names of columns. In a statement, {key} lists them, and {key:new=old} says that two tables agree on them."""

    def __format__(self, tables: str) -> str:
        return sql.same(self, *tables.split("=")) if tables else sql.names(self)


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def stamp(moment: datetime | None = None) -> str:
    """A time in UTC, by default now, as ISO text."""
    return f"{(moment or utc_now()).isoformat()[:19]}Z"


def latest_plausible_time() -> datetime:
    """No time zone is a day ahead of UTC, so a later time in a source is a mistake."""
    return utc_now() + timedelta(days=1)


def columns_sql(table: Table, *, with_row_key: bool = False) -> str:
    definitions = ", ".join(f"{sql.name(column.name)} {column.type.sql}" for column in table.columns)
    return f"{definitions}, {ROW_KEY} varchar" if with_row_key and not table.key else definitions


def problems_of(table: Table) -> str:
    """A SQL condition for a table's rows of raw._problems."""
    return f"source = {sql.text(table.source)} and table_name = {sql.text(table.name)}"


@dataclass
class RawTable:
    """One table of raw, with its change log. models/staging/starloom describes the fields."""

    db: DuckDBPyConnection
    identifier: str
    shape: str = ""
    load_id: int = 0
    logged_after: int = 0
    bookmark: str | None = None
    synced_at: datetime | None = None
    checked_at: datetime | None = None

    @staticmethod
    def all_loaded(db: DuckDBPyConnection) -> dict[str, "RawTable"]:
        """Every table that has had a load, by its identifier."""
        return {row[0]: RawTable(db, *row) for row in db.execute(f"select {STATE_COLUMNS} from raw._tables").fetchall()}

    @staticmethod
    def open(db: DuckDBPyConnection, identifier: str) -> "RawTable":
        return RawTable.all_loaded(db).get(identifier) or RawTable(db, identifier)

    @property
    def rows(self) -> str:
        """The table's name in SQL."""
        return f"raw.{sql.name(self.identifier)}"

    @property
    def changes(self) -> str:
        """The change log's name in SQL."""
        return f"raw.{sql.name(self.identifier + '__changes')}"

    @property
    def bookmark_fields(self) -> dict[str, Any]:
        """The bookmark as a JSON object. Empty where another kind of reader left a bookmark of another form."""
        return json.loads(self.bookmark) if self.bookmark and self.bookmark.startswith("{") else {}

    def holds(self, table: Table) -> bool:
        """Whether it was loaded with these columns and this key."""
        return self.shape == _shape(table)

    def run(self, name: str, **fields: object) -> list[Any]:
        """Runs one of STATEMENTS, in which {raw} is this table. Gives the rows of its last query."""
        return self.db.execute(STATEMENTS[name].format(raw=self, **fields)).fetchall()

    def scalar(self, query: str) -> Any:
        [(value,)] = self.db.execute(query).fetchall()
        return value

    def count(self) -> int:
        return int(self.scalar(f"select count(*) from {self.rows}")) if self.load_id else 0

    def count_problems(self, table: Table) -> int:
        return int(self.scalar(f"select count(*) from raw._problems where {problems_of(table)}"))

    def has_values(self, column: str | None = None) -> bool:
        """Whether anything would be lost if the table, or one column, were taken as absent."""
        if not self.shape or (column and column not in self.db.sql(f"from {self.rows}").columns):
            return False
        return bool(self.scalar(f"select count({sql.name(column) if column else '*'}) from {self.rows}"))

    def has_numbers(self, column: str) -> bool:
        """Whether a column has landed with values, and not as text. A full refresh does not change the answer."""
        return bool(self.load_id and self.run("find_number", column=sql.name(column)))

    def recreate(self, table: Table) -> None:
        """Makes the table and its change log anew, empty."""
        _drop_placeholder(self.db, self.identifier)
        self.run("recreate", columns=columns_sql(table, with_row_key=True))
        self.shape = _shape(table)

    def widen_to(self, query: str, shape: str) -> None:
        """Makes the table, or gives it any further columns and wider types that a query has. Its rows stay."""
        _drop_placeholder(self.db, self.identifier)
        self.run("widen", query=query, kept=f"from {self.rows} union all by name" if self.load_id else "")
        self.shape = shape

    def advance(self, *, is_logged: bool) -> None:
        """Gives it a new load id. After a load that is not logged, models reconsider every key.

        The id is the time, so that a working file which is new, or restored from a backup, repeats none.
        """
        self.load_id = max(self.load_id + 1, time.time_ns() // 1000)
        if not is_logged:
            self.logged_after = self.load_id

    def prune(self) -> None:
        """Empties the change log. A model that still needed it reconsiders every key."""
        self.db.execute(f"delete from {self.changes}")
        self.logged_after = self.load_id


def save(tables: Sequence[RawTable]) -> None:
    """Writes their rows of raw._tables. They must share one connection."""
    if not tables:
        return
    rows = []
    for raw in tables:
        state = (raw.identifier, raw.shape, raw.load_id, raw.logged_after, raw.bookmark, raw.synced_at, raw.checked_at)
        rows.append(", ".join("null" if value is None else sql.text(str(value)) for value in state))
    names = ", ".join(sql.text(raw.identifier) for raw in tables)
    tables[0].run("save", names=names, columns=STATE_COLUMNS, rows="), (".join(rows))


def create_bookkeeping(db: DuckDBPyConnection, bookkeeping: Source) -> None:
    """Creates the raw schema, with raw._tables and raw._problems."""
    db.execute("create schema if not exists raw")
    for table in bookkeeping.tables:
        _drop_placeholder(db, table.identifier)
        db.execute(f"create table if not exists raw.{table.identifier} ({columns_sql(table)})")
    # Formats 1 and 2 had no `code` and `facts`.
    if "code" not in db.sql("from raw._problems").columns:
        db.begin()
        raw = RawTable.open(db, "_problems")
        raw.run("add_problem_codes")
        # With a new load id, the table is copied again to a server and to the dev target.
        raw.advance(is_logged=False)
        save([raw])
        db.commit()


def track_problems(db: DuckDBPyConnection) -> None:
    """Gives raw._problems a new load id if its rows have changed. Sources load side by side, so none of them can."""
    raw = RawTable.open(db, "_problems")
    digest = str(raw.scalar("select coalesce(sum(md5_number_lower(to_json(problem))), 0) from raw._problems problem"))
    if digest != raw.bookmark:
        raw.bookmark = digest
        raw.advance(is_logged=False)
        save([raw])


def missing_columns(db: DuckDBPyConnection, tables: Iterable[Table]) -> list[tuple[Table, Column]]:
    """The columns that the YAML of a loaded table has gained since its last load."""
    loaded = RawTable.all_loaded(db)
    missing = []
    for table in tables:
        if raw := loaded.get(table.identifier):
            present = db.sql(f"from {raw.rows}").columns
            columns = table.columns if table.key else (*table.columns, Column(ROW_KEY, TEXT))
            missing += [(table, column) for column in columns if column.name not in present]
    return missing


def add_empty_column(db: DuckDBPyConnection, table: Table, column: Column) -> None:
    """Gives a table that is no longer loaded a column of its YAML, so that its models still build."""
    raw = RawTable.open(db, table.identifier)
    db.execute(f"alter table {raw.rows} add column if not exists {sql.name(column.name)} {column.type.sql}")
    raw.shape = OUTDATED
    raw.advance(is_logged=False)
    save([raw])


def restore(db: DuckDBPyConnection, table: Table, rows: object, *, is_history: bool) -> None:
    """Replaces a table with a copy, in Arrow, that was kept elsewhere. A history can have further or wider columns."""
    raw = RawTable.open(db, table.identifier)
    db.register("kept_rows", rows)
    raw.recreate(table)
    raw.advance(is_logged=False)
    if is_history:
        raw.widen_to("from kept_rows", OUTDATED)
    db.execute(f"insert into {raw.rows} by name from kept_rows")
    db.unregister("kept_rows")
    raw.bookmark = None
    save([raw])


def _drop_placeholder(db: DuckDBPyConnection, identifier: str) -> None:
    """Drops the empty view that dbt puts in the place of a table that has had no load."""
    with suppress(CatalogException):  # It is a table.
        db.execute(f"drop view if exists raw.{sql.name(identifier)}")


def _shape(table: Table) -> str:
    """A digest of a table's columns and key. Workspaces store it, so how it is made must not change."""
    return hashlib.sha256(f"{columns_sql(table)} {table.key}".encode()).hexdigest()[:16]
