"""What the targets on a server share. The loaders still land in the working file, and raw is shipped from there."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from loaders.errors import SettingError
from loaders.landing.extract import format_value, text_batch
from starloom.common.errors import RunError
from starloom.warehouse.base import PUBLISHED_LAYERS
from starloom.warehouse.publications import Publication
from starloom.warehouse.remote.destination import SCRATCH_PREFIX, Destination
from starloom.warehouse.remote.publishing import publish_marts
from starloom.warehouse.remote.shipping import Shipper
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.folder import Workspace
from starloom.workspace.package import PREFIX

ROWS_AT_ONCE = 20_000


class RemoteWarehouse(Destination):
    """`target` is its output of profiles.yml, rendered."""

    def __init__(self, workspace: Workspace, target: dict[str, Any]) -> None:
        super().__init__(workspace)
        self.target = target
        self.prefix = str(target["schema"]).removesuffix("raw")
        if (
            self.prefix == target["schema"]
            or not (self.prefix + "x").isidentifier()
            or self.prefix != self.prefix.lower()
        ):
            raise SettingError("invalid_target_schema")

    @abstractmethod
    def duckdb_type(self, column: Sequence[Any]) -> str:
        """The DuckDB type for an entry of a cursor's description."""

    @abstractmethod
    def drop_schema(self, schema: str) -> None: ...

    def tables_in(self, layer: str) -> list[str]:
        """The tables and views of one schema, for those who do not hold the working file."""
        return sorted(name for name, _ in self.execute(self.listing(layer)) if not name.startswith(SCRATCH_PREFIX))

    def receive(self, store: WorkingFile) -> None:
        Shipper(self, store).ship()

    def publish(self, store: WorkingFile, publication: Publication) -> None:
        tables = publish_marts(self, store)
        self.publications.add(replace(publication, tables=tuple(tables)))
        Shipper(self, store).prune()

    def is_intact(self, publication: Publication) -> bool:
        """Whether readers have all its tables. Only `verify` looks at their rows."""
        present = {f"{layer}.{name}".lower() for layer in PUBLISHED_LAYERS for name in self.tables_in(layer)}
        return bool(present) and present >= {table.lower() for table in publication.tables}

    def is_published(self) -> bool:
        return bool({"problems", f"{PREFIX}problems"}.intersection(self.tables_in("audit")))

    def visible_publication(self) -> Publication | None:
        return self.last_publication() if self.is_published() else None

    @contextmanager
    def rebuilding(self, scratch: Path, tables: list[str], schemas: set[str]) -> Iterator[None]:
        try:
            # The schemas that a killed verify left would be merged into, and not built afresh.
            for schema in schemas:
                self.drop_schema(schema)
            yield
            with duckdb.connect(scratch) as db:
                self._copy(db, tables)
        finally:
            for schema in schemas:
                self.drop_schema(schema)

    @contextmanager
    def reading(self, *tables: str, store: WorkingFile | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
        if not self.is_published():
            raise RunError("not_published")
        with duckdb.connect(config={"temp_directory": str(self.workspace.private / "tmp")}) as db:
            self._copy(db, tables)
            yield db

    def marts(self) -> list[str]:
        return self.tables_in("marts")

    @contextmanager
    def query(self, statement: str) -> Iterator[duckdb.DuckDBPyRelation]:
        with duckdb.connect() as db:
            self._fetch(db, "result", statement.strip().removesuffix(";"))
            yield db.table("result")

    def _copy(self, db: duckdb.DuckDBPyConnection, tables: Sequence[str]) -> None:
        """Copies those of the tables that exist from the server into DuckDB."""
        present = {layer: self.tables_in(layer) for layer in {table.partition(".")[0] for table in tables}}
        for layer, _, name in (table.partition(".") for table in tables):
            if name in present[layer]:
                db.execute(f"create schema if not exists {sql.name(layer)}")
                self._fetch(db, f"{sql.name(layer)}.{sql.name(name)}", f"select * from {self.table(f'{layer}.{name}')}")

    def _fetch(self, db: duckdb.DuckDBPyConnection, into: str, query: str) -> None:
        """Makes a DuckDB table of the result of a query on the server."""
        with self.cursor(reading=True) as cursor:
            cursor.execute(query)
            if not (columns := cursor.description):
                raise RunError("statement_gives_no_rows")
            typed = ", ".join(
                f"cast(null as {self.duckdb_type(each)}) as {sql.name(each[0] or '?')}" for each in columns
            )
            db.execute(f"create table {into} as select {typed} limit 0")
            while rows := cursor.fetchmany(ROWS_AT_ONCE):
                values = (list(map(format_value, column)) for column in zip(*rows, strict=True))
                db.register("fetched", text_batch([f"c{number}" for number in range(len(columns))], values))
                db.execute(f"insert into {into} from fetched")
                db.unregister("fetched")
