from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.folder import Workspace

OLD_POSITIONS = """
delete from {0} where concat(model, ' ', cast(version as {1})) not in (
    select * from (select concat(model, ' ', cast(max(version) as {1})) from {0} group by model) as newest
)"""


class Warehouse(ABC):
    quote = '"'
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
    def receive(self, store: WorkingFile) -> None:
        """Make what has landed visible to dbt."""

    def bookkeeping(self, store: WorkingFile, columns: str, table: str) -> list[tuple[Any, ...]]:
        """Rows of one of the tables that dbt writes in raw."""
        name = f"raw.{table}"
        return self.run_sql(store, f"select {columns} from {self.table(name)}") if self.kind(store, name) else []

    @abstractmethod
    def publish(self, store: WorkingFile) -> None:
        """Let readers see what dbt has built, and drop what the store has pruned."""

    @abstractmethod
    def rebuilding(self, scratch: Path, tables: list[str], schemas: set[str]) -> AbstractContextManager[None]:
        """Around a dbt build in scratch schemas. Afterwards the scratch file has those tables, and nothing else has."""

    @abstractmethod
    def is_in_working_file(self, table: str) -> bool: ...

    @abstractmethod
    def run_sql(self, store: WorkingFile, statement: str) -> list[tuple[Any, ...]]:
        """Where dbt builds."""

    def name(self, identifier: str) -> str:
        return self.quote + identifier.replace(self.quote, self.quote * 2) + self.quote

    def table(self, name: str) -> str:
        """From a name such as marts.fct_orders."""
        layer, _, table = name.partition(".")
        return f"{self.name(self.prefix + layer)}.{self.name(table)}"

    def kind(self, store: WorkingFile, table: str) -> str | None:
        """The word for it, table or view, if it is there."""
        layer, _, name = table.partition(".")
        where = f"table_schema = {sql.text(self.prefix + layer)} and table_name = {sql.text(name)}"
        rows = self.run_sql(store, f"select table_type from information_schema.tables where {where}")
        return next(("view" if kind == "VIEW" else "table" for (kind,) in rows), None)

    def drop(self, store: WorkingFile, table: str) -> None:
        if kind := self.kind(store, table):
            self.run_sql(store, f"drop {kind} if exists {self.table(table)}")

    @abstractmethod
    def is_published(self) -> bool: ...

    @abstractmethod
    def reading(self, *tables: str) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """A DuckDB connection that has these published tables, such as marts.fct_orders, if they exist."""

    def reading_during_a_run(
        self, store: WorkingFile, *tables: str
    ) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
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
