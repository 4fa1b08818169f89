"""A raw table and its sync state."""

import hashlib
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from duckdb import DuckDBPyConnection

from loaders import sql
from loaders.catalog import Source, Table

# Columns of our own: the key of a table that has none, and the hashes by which MySQL tables are compared.
ROW_KEY, ROW_HASH, KEY_HASH = "_row_key", "_row_hash", "_key_hash"


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def columns_sql(table: Table) -> str:
    return ", ".join(f"{sql.name(column.name)} {column.type.sql}" for column in table.columns)


def create_bookkeeping(db: DuckDBPyConnection, bookkeeping: Source) -> None:
    db.execute("create schema if not exists raw")
    for table in bookkeeping.tables:
        db.execute(f"create table if not exists raw.{table.identifier} ({columns_sql(table)})")


@dataclass
class Mirror:
    db: DuckDBPyConnection
    identifier: str
    shape: str = ""
    load_id: int = 0
    logged_after: int = 0
    bookmark: str | None = None
    synced_at: datetime | None = None
    checked_at: datetime | None = None

    @staticmethod
    def open(db: DuckDBPyConnection, identifier: str) -> "Mirror":
        state = db.execute(
            f"select shape, load_id, logged_after, bookmark, synced_at, checked_at from raw._tables"
            f" where table_name = {sql.text(identifier)}"
        ).fetchone()
        return Mirror(db, identifier, *(state or ()))

    @property
    def rows(self) -> str:
        return f"raw.{sql.name(self.identifier)}"

    @property
    def changes(self) -> str:
        return f"raw.{sql.name(self.identifier + '__changes')}"

    @property
    def noted(self) -> dict[str, Any]:
        """A bookmark that is a JSON object. Another way of loading may have left one of another kind."""
        return json.loads(self.bookmark) if self.bookmark and self.bookmark.startswith("{") else {}

    def holds(self, table: Table) -> bool:
        """Whether the mirror has been loaded with these columns and this key."""
        return self.shape == _shape(table)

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

    def recreate(self, table: Table) -> None:
        columns = columns_sql(table) + ("" if table.key else f", {ROW_KEY} varchar")
        log_columns = f"{columns}, _load_id bigint, _operation varchar, _image varchar"
        self.db.execute(f"create or replace table {self.rows} ({columns})")
        self.db.execute(f"create or replace table {self.changes} ({log_columns})")
        self.shape = _shape(table)

    def save(self) -> None:
        state = (self.shape, self.load_id, self.logged_after, self.bookmark, self.synced_at, self.checked_at)
        values = ", ".join("null" if value is None else sql.text(str(value)) for value in (self.identifier, *state))
        self.db.execute(
            f"delete from raw._tables where table_name = {sql.text(self.identifier)};"
            "insert into raw._tables (table_name, shape, load_id, logged_after, bookmark, synced_at, checked_at)"
            f" values ({values})"
        )

    def prune(self, used: int) -> None:
        """Forget the changes up to a load. A model that still needed them reconsiders every key."""
        if used > self.logged_after:
            self.db.execute(f"delete from {self.changes} where _load_id <= {used}")
            self.logged_after = used
            self.save()


def _shape(table: Table) -> str:
    return hashlib.sha256(f"{columns_sql(table)} {table.key}".encode()).hexdigest()[:16]


def problems_of(table: Table) -> str:
    """A condition on raw._problems."""
    return f"source = {sql.text(table.source)} and table_name = {sql.text(table.name)}"
