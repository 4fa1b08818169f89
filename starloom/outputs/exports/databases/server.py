"""What a database must be able to do to take an export."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import duckdb

from starloom.warehouse.remote.rows import Rows, text_batches

KEYS_PER_BATCH = 500


def ownership_mark(table: str) -> str:
    """What the comment of a table of Starloom's ends with. It has the name, so that a user's copy is the user's."""
    return f"Starloom writes {table}."


@dataclass(frozen=True)
class Definition:
    """A table as the server is to have it."""

    types: dict[str, str]
    """The server's own type for each column."""
    key: tuple[str, ...]
    comment: str
    column_comments: dict[str, str]


@dataclass(frozen=True)
class PresentTable:
    """A table or view that the server has now."""

    is_table: bool
    comment: str
    types: dict[str, str]


@dataclass(frozen=True)
class Delivery:
    """What is to change in one table. Keys and rows are text, as `Server.row_literal` writes them."""

    name: str
    definition: Definition
    db: duckdb.DuckDBPyConnection
    rows_query: str
    deleted_keys_query: str | None
    """None if the table is sent whole. Only then can its definition change."""

    @property
    def is_whole(self) -> bool:
        return self.deleted_keys_query is None

    def deleted_keys(self) -> Iterator[list[str]]:
        """The keys of the rows that are gone or have changed, some at a time."""
        if self.deleted_keys_query:
            yield from text_batches(self.db, self.deleted_keys_query, KEYS_PER_BATCH)

    def rows(self) -> Iterator[list[str]]:
        """The rows that are new or have changed, some at a time."""
        return text_batches(self.db, self.rows_query)


class Server(ABC):
    """An open connection, for one schema."""

    @abstractmethod
    def tables(self) -> dict[str, PresentTable]: ...

    @abstractmethod
    def checksum(self, table: str) -> str:
        """A value that differs after any program has changed the table's rows, or has restored older ones."""

    @abstractmethod
    def column_types(self, rows: Rows) -> dict[str, str]: ...

    @abstractmethod
    def row_literal(self, types: dict[str, str]) -> str:
        """DuckDB SQL for columns of those DuckDB types as one text, in the form that the server is sent."""

    @abstractmethod
    def apply(self, deliveries: list[Delivery], dropped: list[str]) -> None:
        """Makes the changes and drops those tables, so that readers see all of it or none."""
