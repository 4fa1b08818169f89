from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import Any

import duckdb

from starloom.raw_store import RawStore
from starloom.workspace import Workspace


class Warehouse(ABC):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    @abstractmethod
    def description(self) -> str:
        """Where the user finds it."""

    @abstractmethod
    def receive(self, store: RawStore) -> None:
        """Make what has landed visible to dbt."""

    @abstractmethod
    def bookkeeping(self, store: RawStore, columns: str, table: str) -> list[tuple[Any, ...]]:
        """Rows of one of the tables that dbt writes in raw."""

    @abstractmethod
    def publish(self, store: RawStore) -> None:
        """Let readers see what dbt has built."""

    @abstractmethod
    def is_published(self) -> bool: ...

    @abstractmethod
    def reading(self, *tables: str) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """A DuckDB connection that has these published tables, such as marts.fct_orders, if they exist."""

    @abstractmethod
    def marts(self) -> list[str]:
        """The names of the published marts."""

    @abstractmethod
    def page(self, mart: str, offset: int, limit: int) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        """Some rows of one of those, in a stable order."""

    @abstractmethod
    def query(self, statement: str) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        """The result of a user's SQL, in the target's own dialect."""
