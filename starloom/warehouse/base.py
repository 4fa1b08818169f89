from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from starloom.raw_store import RawStore
from starloom.workspace import Workspace

OLD_POSITIONS = """
delete from {0} where concat(model, ' ', cast(version as {1})) not in (
    select * from (select concat(model, ' ', cast(max(version) as {1})) from {0} group by model) as newest
)"""


def kind_sql(schema: str, name: str) -> str:
    """A query for the word that DROP needs. It has no row if there is no such table or view."""
    return (
        "select case table_type when 'VIEW' then 'view' else 'table' end from information_schema.tables"
        f" where table_schema = {sql.text(schema)} and table_name = {sql.text(name)}"
    )


class Warehouse(ABC):
    prefix = ""
    """What the names of its schemas start with."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    @abstractmethod
    def description(self) -> str:
        """Where the user finds it."""

    @property
    def edition_key(self) -> str:
        """Under which the store remembers what was last published here."""
        return f"published {self.description}"

    @abstractmethod
    def receive(self, store: RawStore) -> None:
        """Make what has landed visible to dbt."""

    @abstractmethod
    def bookkeeping(self, store: RawStore, columns: str, table: str) -> list[tuple[Any, ...]]:
        """Rows of one of the tables that dbt writes in raw."""

    @abstractmethod
    def publish(self, store: RawStore) -> None:
        """Let readers see what dbt has built, and drop what the store has pruned."""

    @abstractmethod
    def rebuilding(self, scratch: Path, tables: list[str], schemas: set[str]) -> AbstractContextManager[None]:
        """Around a dbt build in scratch schemas. Afterwards the scratch file has those tables, and nothing else has."""

    @abstractmethod
    def is_in_working_file(self, table: str) -> bool: ...

    @abstractmethod
    def drop(self, store: RawStore, table: str) -> None:
        """Remove a table or view that dbt built, such as audit.shop_problems, if it is there."""

    @abstractmethod
    def is_published(self) -> bool: ...

    @abstractmethod
    def reading(self, *tables: str) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """A DuckDB connection that has these published tables, such as marts.fct_orders, if they exist."""

    def reading_during_a_run(self, store: RawStore, *tables: str) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """The same, for a run that has just published or found nothing new."""
        return self.reading(*tables)

    @abstractmethod
    def marts(self) -> list[str]:
        """The names of the published marts."""

    @abstractmethod
    def page(self, mart: str, offset: int, limit: int) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        """Some rows of one of those, in a stable order."""

    @abstractmethod
    def query(self, statement: str) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        """The result of a user's SQL, in the target's own dialect."""
