"""What every target can do. All that differs between DuckDB, MySQL and Trino is behind `Warehouse`."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from starloom.warehouse.publications import Publication, Publications
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.folder import Workspace

NOT_PUBLISHED = "Nothing has been published yet. Start with `starloom run`."


class Warehouse(ABC):
    """The place where dbt builds, and where readers find the marts. Tables are named like marts.fct_orders."""

    quote = '"'
    prefix = ""
    """What the names of its schemas start with."""
    text_type = "varchar"
    """The type of text, as CAST spells it."""
    builds_in_working_file = False
    """Whether dbt builds in the working file, of which readers then get a copy."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    @abstractmethod
    def description(self) -> str:
        """Where the user finds it."""

    @property
    def publications(self) -> Publications:
        return Publications(self.workspace.private, self.description)

    # For a run, which holds the working file.

    @abstractmethod
    def receive(self, store: WorkingFile) -> None:
        """Makes what has landed in the working file visible to dbt."""

    @abstractmethod
    def run_sql(self, store: WorkingFile, *statements: str) -> list[tuple[Any, ...]]:
        """Runs statements where dbt builds, and returns the rows of the last."""

    @abstractmethod
    def publish(self, store: WorkingFile, publication: Publication) -> None:
        """Lets readers see what dbt has built, and records that."""

    @abstractmethod
    def is_intact(self, publication: Publication) -> bool:
        """Whether readers get that publication, untouched by any other program."""

    @abstractmethod
    def rebuilding(self, scratch: Path, tables: list[str], schemas: set[str]) -> AbstractContextManager[None]:
        """Wraps a dbt build in scratch schemas. Afterwards the scratch file has those tables, and nothing else has."""

    def name(self, identifier: str) -> str:
        """An identifier, quoted."""
        return self.quote + identifier.replace(self.quote, self.quote * 2) + self.quote

    def table(self, name: str) -> str:
        """A table's name in the target's SQL."""
        layer, _, table = name.partition(".")
        return f"{self.name(self.prefix + layer)}.{self.name(table)}"

    def relations_in(self, store: WorkingFile, layer: str) -> dict[str, str]:
        """The names in one schema, each with the word for it: table or view."""
        where = f"table_schema = {sql.text(self.prefix + layer)}"
        rows = self.run_sql(store, f"select table_name, table_type from information_schema.tables where {where}")
        return {name: "view" if kind == "VIEW" else "table" for name, kind in rows}

    def kind(self, store: WorkingFile, table: str) -> str | None:
        """Whether it is a table or a view. None if it is not there."""
        layer, _, name = table.partition(".")
        return self.relations_in(store, layer).get(name)

    def select(self, store: WorkingFile, columns: str, table: str) -> list[tuple[Any, ...]]:
        """The rows of a table of bookkeeping, or none before it has been made."""
        return self.run_sql(store, f"select {columns} from {self.table(table)}") if self.kind(store, table) else []

    def drop(self, store: WorkingFile, table: str) -> None:
        if kind := self.kind(store, table):
            self.run_sql(store, f"drop {kind} if exists {self.table(table)}")

    # For readers.

    @abstractmethod
    def is_published(self) -> bool: ...

    @abstractmethod
    def visible_publication(self) -> Publication | None:
        """The publication that readers get, if it is on record. Raises RunError where another program changed it."""

    @abstractmethod
    def reading(self, *tables: str) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """A DuckDB connection that has these published tables, where they exist."""

    def reading_in_a_run(self, store: WorkingFile, *tables: str) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """The same, for a run that has just published or has found nothing new."""
        return self.reading(*tables)

    @abstractmethod
    def marts(self) -> list[str]:
        """The names of the published marts."""

    @abstractmethod
    def page(self, mart: str, offset: int, limit: int) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        """Some rows of a mart, in a stable order."""

    @abstractmethod
    def query(self, statement: str) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        """The result of a user's SQL, which is in the target's own dialect."""
