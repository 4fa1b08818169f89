"""The reader of any database that SQLAlchemy has a driver for. It reads a table whole, or from a watermark."""

import warnings
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from loaders.catalog import Column
from loaders.column_types import BIGINT, MAX_DIGITS, ColumnType, decimal
from loaders.databases.exactness import ValueCheck
from loaders.databases.generic.connection import GenericConnection
from loaders.databases.server import ServerReader
from loaders.databases.source_table import SourceColumn, SourceTable
from loaders.landing.extract import Extract, rows_batch
from loaders.landing.raw_table import RawTable

ROWS_PER_BATCH = 20_000


class GenericReader(ServerReader):
    """Reads through SQLAlchemy, in one snapshot where the dialect is known to give one."""

    connection: GenericConnection

    def begin(self) -> None:
        self.driver = self.connection.driver
        self.inspector = sa.inspect(self.driver)
        self.schemas: dict[str, str] = {}
        """The schema of each table that is outside the default one. Such a table is named schema.table."""
        dialect = self.driver.dialect.name
        if dialect == "sqlite":
            self.driver.exec_driver_sql("begin")
        elif dialect in ("postgresql", "mysql", "mariadb"):
            self.driver.execution_options(isolation_level="REPEATABLE READ")
        else:
            self.has_snapshot = False

    def table_names(self) -> list[str]:
        return self.inspector.get_table_names() + self.inspector.get_view_names()

    def default_names(self) -> list[str]:
        return [name for name in self.names if name not in self.schemas]

    def _place(self, name: str) -> tuple[str, str | None]:
        """A table's own name, and its schema or None for the default one."""
        return (name.removeprefix(f"{schema}."), schema) if (schema := self.schemas.get(name)) else (name, None)

    def columns_of(self, name: str) -> list[SourceColumn]:
        with warnings.catch_warnings(action="ignore", category=sa.exc.SAWarning):
            columns = self.inspector.get_columns(*self._place(name))
        return [self.source_column(column["name"], column["type"]) for column in columns]

    def source_column(self, name: str, native: sa.types.TypeEngine[Any]) -> SourceColumn:
        """Describes a column of that SQLAlchemy type."""
        return SourceColumn(name, type(native).__name__, _nearest_type(native))

    def primary_key(self, name: str) -> list[str]:
        return self.inspector.get_pk_constraint(*self._place(name))["constrained_columns"]

    def value_checks(self, source_table: SourceTable) -> list[ValueCheck]:
        # SQLite's decimals are floats, and a float is rounded to the declared places.
        return [] if self.driver.dialect.name == "sqlite" else super().value_checks(source_table)

    def selected(self, column: Column, source_column: SourceColumn) -> sa.ColumnElement[Any]:
        """The expression that reads a column's value."""
        return _untyped(source_column)

    def extract(self, source_table: SourceTable, raw: RawTable) -> Extract:
        table, values = source_table.table, []
        for number, (ours, theirs) in enumerate(source_table.pairs):
            value = self.selected(ours, theirs)
            if ours.only_where:
                value = sa.case((_meets(ours.only_where, source_table), value))
            values.append(value.label(f"c{number}"))
        name, schema = self._place(source_table.name)
        query = sa.select(*values).select_from(sa.table(sa.quoted_name(name, True), schema=schema))
        if table.filter:
            query = query.where(_meets(table.filter, source_table))
        bookmark = self.watermark_bookmark(source_table)
        if since := self.watermark(table, source_table, raw):
            column = _untyped(source_table.columns[table.watermark or ""])
            query = query.where(sa.or_(column >= sa.literal_column(since), column.is_(None)))
            return Extract(table, self._batches(source_table, query), "watermark", "false", bookmark=bookmark)
        return Extract(table, self._batches(source_table, query), bookmark=bookmark)

    def _batches(self, source_table: SourceTable, query: sa.Executable) -> Iterator[pa.Table]:
        """Streams the query's rows as text, with keyed hashes in place of the values that ask for one."""
        with self.errors():
            for rows in self.driver.execute(query, execution_options={"yield_per": ROWS_PER_BATCH}).partitions():
                yield source_table.hashed(rows_batch(list(source_table.columns), rows), self.settings.hash_key)


def _untyped(column: SourceColumn) -> sa.ColumnClause[Any]:
    """A column with no type, so that SQLAlchemy converts nothing and a faulty value reaches the landing step."""
    return sa.column(sa.quoted_name(column.name, True))


def _meets(condition: dict[str, list[str]], source_table: SourceTable) -> sa.ColumnElement[bool]:
    """SQL for a `filter` or an `only_where`. The values have no type, so the database reads them as the column's."""
    return sa.and_(
        *(
            _untyped(source_table.columns[name]).in_([sa.literal(value, sa.types.NullType()) for value in values])
            for name, values in condition.items()
        )
    )


def _nearest_type(native: sa.types.TypeEngine[object]) -> ColumnType | None:
    """The nearest of our types to a SQLAlchemy type, or None if there is no match."""
    if isinstance(native, sa.Integer):
        return BIGINT if isinstance(native, sa.BigInteger) else ColumnType.parse("integer")
    if isinstance(native, sa.Float):
        return ColumnType.parse("double")
    if isinstance(native, sa.Numeric):
        precision, scale = native.precision, native.scale or 0
        return decimal(precision - scale, scale) if precision and 0 <= scale <= precision <= MAX_DIGITS else None
    for family, name in ((sa.Boolean, "boolean"), (sa.DateTime, "timestamp"), (sa.Date, "date")):
        if isinstance(native, family):
            return ColumnType.parse(name)
    return None
