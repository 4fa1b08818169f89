"""What a database server must be able to do to take raw from the working file."""

from abc import abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import duckdb

from starloom.warehouse.base import Warehouse
from starloom.warehouse.working_file import WorkingFile


@dataclass(frozen=True)
class Shipment:
    """Rows of the working file that are to go to the server."""

    db: duckdb.DuckDBPyConnection
    query: str
    key: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    """The columns that hold the key of another table, and that models therefore look rows up by."""

    @property
    def types(self) -> dict[str, str]:
        rows = self.db.sql(self.query)
        return {name: str(kind).lower() for name, kind in zip(rows.columns, rows.types, strict=True)}


class Destination(Warehouse):
    """The tables that these methods take are those of the server's raw schema."""

    @abstractmethod
    def cursor(self, *, reading: bool = False) -> AbstractContextManager[Any]:
        """A cursor of the Python database API, on a new connection. Its failures come out as RunError."""

    @abstractmethod
    def create_raw_schema(self) -> None: ...

    @abstractmethod
    def stage(self, table: str, shipment: Shipment) -> None:
        """Creates a table in bulk, in the place of any that has the name."""

    @abstractmethod
    def swap(self, staged: str, table: str) -> None:
        """Replaces a table with a staged one, atomically."""

    @abstractmethod
    def merge(self, staged: str, table: str, shipment: Shipment) -> None:
        """Applies the staged changes that are marked _is_last, all or none. Doing so twice does no harm."""

    def shape_of(self, shipment: Shipment) -> str:
        """Whatever decides the definition of its table, besides the types of its columns."""
        return ""

    def execute(self, *statements: str) -> list[tuple[Any, ...]]:
        """Runs statements on one connection, and returns the rows of the last."""
        with self.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
                rows = cursor.fetchall()
        return list(map(tuple, rows))

    def run_sql(self, store: WorkingFile, *statements: str) -> list[tuple[Any, ...]]:
        return self.execute(*statements)
