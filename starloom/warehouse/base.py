"""What every target can do. All that differs between DuckDB, MySQL and Trino is behind `Warehouse`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any

from duckdb import CatalogException, DuckDBPyConnection, DuckDBPyRelation

from loaders import sql
from starloom.common.errors import RunError
from starloom.destinations.base import Destination, Table
from starloom.warehouse.publications import Publication, Publications
from starloom.warehouse.working_file import StateKey, WorkingFile
from starloom.workspace.folder import Workspace
from starloom.workspace.own_names import OwnNames, read_own_names
from starloom.workspace.package import PREFIX

PUBLISHED_LAYERS = ("marts", "audit")
"""The schemas in which readers see only what has passed its tests, on every target."""


class Warehouse(ABC):
    """The place where dbt builds, and where readers find the marts. Tables are named like marts.orders."""

    dialect = Destination
    """The class that spells its SQL."""
    prefix = ""
    """What the names of its schemas start with."""
    build_prefix = ""
    """What a published layer's name starts with where dbt builds it, as in macros/schemas.sql."""
    builds_in_working_file = False
    """Whether dbt builds in the working file, of which readers then get a copy."""

    def __init__(self, workspace: Workspace, description: str) -> None:
        """`description` tells the user where it is, and names it in what workspaces store."""
        self.workspace, self.description = workspace, description
        self.publications = Publications(workspace.private, description)
        self.retired = StateKey(f"retired from {description}", list[str])
        """The key of the tables that readers on a server are to lose."""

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

    def claim(self, store: WorkingFile) -> None:  # noqa: B027
        """Refuses a warehouse that another workspace writes to. Otherwise it is this one's from now on."""

    def rebuilding(self, scratch: Path, tables: list[str], schemas: set[str]) -> AbstractContextManager[None]:
        """Wraps a dbt build in scratch schemas. Afterwards the scratch file has those tables, and nothing else has."""
        return nullcontext()

    def locate(self, table: str) -> Table:
        layer, _, name = table.partition(".")
        return self.prefix + layer, name

    def table(self, name: str) -> str:
        """A table's name in the target's SQL."""
        return self.dialect.name(*self.locate(name))

    def where_built(self, table: str) -> str:
        """The name under which dbt builds a table. On a server, marts.orders is build_marts.orders."""
        return self.build_prefix + table if table.partition(".")[0] in PUBLISHED_LAYERS else table

    def relations_in(self, store: WorkingFile, layer: str) -> dict[str, str]:
        return dict(self.run_sql(store, self.dialect.listing(self.prefix + layer)))

    def kind(self, store: WorkingFile, table: str) -> str | None:
        """Whether it is a table or a view. None if it is not there."""
        return next((kind for _, kind in self.run_sql(store, self.dialect.listing(*self.locate(table)))), None)

    def kinds(self, store: WorkingFile, tables: Collection[str]) -> dict[str, str]:
        """The same for those of many tables that are there. Case does not count, since Trino keeps none."""
        layers = {table.partition(".")[0] for table in tables}
        listed = {
            f"{layer}.{name}".lower(): kind
            for layer in layers
            for name, kind in self.relations_in(store, layer).items()
        }
        return {table: listed[table.lower()] for table in tables if table.lower() in listed}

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

    def built_in(self, table: str) -> str:
        """The published name of one of Starloom's own tables.

        marts.orders is marts.starloom_orders unless it was Starloom's at the last publish. So a table
        that Starloom has not built is never taken for the user's of that name.
        """
        layer, _, name = table.partition(".")
        if layer == "raw":
            return table
        if (last := self.last_publication()) and last.built_in is not None:
            is_ours = table in last.built_in
        else:
            # Without a record of that publish, the project as it is now decides.
            is_ours = self.workspace.project.is_starloom_itself or not self._own_names.has_table(layer, name)
        return table if is_ours else f"{layer}.{PREFIX}{name}"

    @contextmanager
    def reading_built_in(
        self, tables: Collection[str], store: WorkingFile | None = None
    ) -> Iterator[DuckDBPyConnection]:
        """A connection on which a bare name, such as orders, is Starloom's published marts.orders.

        A run that has just published passes its working file. Reading a table that is not published raises RunError.
        """
        names = {table: self.built_in(table) for table in tables}
        with self.reading(*names.values(), store=store) as db:
            listed = db.sql("select table_schema || '.' || table_name from information_schema.tables")
            present = {name for (name,) in listed.fetchall()}
            # A bare name must not lead to a table of the user's in marts.
            db.execute("set search_path = 'main'")
            for table, ours in names.items():
                if ours in present:
                    db.execute(f"create temp view {sql.name(table.partition('.')[2])} as from {sql.qualified(ours)}")
            try:
                yield db
            except CatalogException:
                if missing := [table for table, ours in names.items() if ours not in present]:
                    raise RunError("model_not_published", models=missing) from None
                raise

    def last_publication(self) -> Publication | None:
        """The record of the publish that readers got last."""
        return next(iter(self.publications.newest_first()), None)

    @cached_property
    def _own_names(self) -> OwnNames:
        return read_own_names(self.workspace.project)

    @abstractmethod
    def reading(self, *tables: str, store: WorkingFile | None = None) -> AbstractContextManager[DuckDBPyConnection]:
        """A DuckDB connection that has these published tables, where they exist.

        A run that has just published, or has found nothing new, passes its working file.
        """

    @abstractmethod
    def marts(self) -> list[str]:
        """The names of the published marts."""

    @abstractmethod
    def query(self, statement: str) -> AbstractContextManager[DuckDBPyRelation]:
        """The result of a user's SQL, which is in the target's own dialect."""
