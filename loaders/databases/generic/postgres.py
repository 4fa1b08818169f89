"""The reader of PostgreSQL, which adds its schemas, its kinds of table and its types to the generic one."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from sqlalchemy.dialects import postgresql

from loaders.catalog import Column
from loaders.column_types import decimal
from loaders.databases.exactness import ValueCheck
from loaders.databases.generic.reader import GenericReader
from loaders.databases.source_table import SourceColumn, SourceTable
from loaders.messages import Message
from loaders.sql import statements

MONEY = decimal(19, 4)
"""Holds `money` in any locale: 64 bits, of which up to four digits may be after the point."""
QUERIES = statements(Path(__file__).with_suffix(".sql"))
HAS_MONTHS = re.compile(rb"year|mon")


class PostgresReader(GenericReader):
    """A table is named `schema.table`, or by its name alone if it is on the search path."""

    def begin(self) -> None:
        super().begin()
        self.driver.exec_driver_sql(QUERIES["set_up_session"])
        _load_values_exactly(self.driver.connection.driver_connection)

    def table_names(self) -> list[str]:
        tables: Sequence[Any] = self.driver.exec_driver_sql(QUERIES["tables"]).all()
        on_path = dict.fromkeys(name for _, name, is_on_path in tables if is_on_path)
        self.schemas = {f"{schema}.{name}": schema for schema, name, _ in tables if f"{schema}.{name}" not in on_path}
        return [*self.schemas, *on_path]

    def source_column(self, name: str, native: sa.types.TypeEngine[Any]) -> SourceColumn:
        if isinstance(native, postgresql.MONEY):
            return SourceColumn(name, "money", MONEY)
        if isinstance(native, postgresql.DOMAIN):
            return self.source_column(name, native.data_type)
        return super().source_column(name, native)

    def selected(self, column: Column, source_column: SourceColumn) -> sa.ColumnElement[Any]:
        value = super().selected(column, source_column)
        # As text, money has the locale's currency sign and grouping.
        is_amount = source_column.native_type == "money" and column.type.kind != "text"
        return sa.cast(value, sa.Numeric) if is_amount else value

    def value_checks(self, source_table: SourceTable) -> list[ValueCheck]:
        # DuckDB would read 0044-03-15 BC as a day of the year 44 AD.
        before_year_one = [
            ValueCheck(ours.name, " BC$", Message("before_year_one", column=theirs.name))
            for ours, theirs in source_table.pairs
            if ours.type.kind in ("date", "timestamp")
        ]
        return super().value_checks(source_table) + before_year_one


def _load_values_exactly(connection: Any) -> None:
    """Has psycopg give the server's own text for any value that a Python object cannot hold exactly."""
    for name in ("date", "time", "timetz", "timestamp", "timestamptz"):
        _fall_back_to_text(connection, name, needs_text=lambda text: False)
    # A timedelta has no months, so psycopg counts one as 30 days.
    _fall_back_to_text(connection, "interval", needs_text=HAS_MONTHS.search)
    for name in ("json", "jsonb"):
        _fall_back_to_text(connection, name, needs_text=_changes_when_parsed)


def _fall_back_to_text(connection: psycopg.Connection, type_name: str, needs_text: Callable[[bytes], object]) -> None:
    """Wraps psycopg's loader of a type. A value stays text if `needs_text` says so, or if that loader fails."""
    oid = connection.adapters.types[type_name].oid
    usual_class = connection.adapters.get_loader(oid, psycopg.pq.Format.TEXT)
    assert usual_class
    usual = usual_class(oid, connection)

    class ExactLoader(Loader):
        def load(self, data: Buffer) -> object:
            text = bytes(data)
            with suppress(psycopg.DataError, ValueError, ArithmeticError, RecursionError):
                if not needs_text(text):
                    return usual.load(text)
            return text.decode(connection.info.encoding)

    connection.adapters.register_loader(oid, ExactLoader)


def _changes_when_parsed(document: bytes) -> bool:
    """Whether JSON has a number that a float would round, or is a lone value, where "1", 1 and true would be alike."""
    numbers: list[str] = []
    json.loads(document, parse_float=numbers.append)
    is_rounded = any(Decimal(number) != Decimal(str(float(number))) for number in numbers)
    return is_rounded or not document.lstrip().startswith((b"{", b"["))
