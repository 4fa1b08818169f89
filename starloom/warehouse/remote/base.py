"""What the targets on a server share. The loaders still land in the working file, and raw is shipped from there."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, ClassVar

import duckdb

from loaders import sql
from loaders.errors import SettingError
from loaders.landing.extract import format_value, text_batch
from starloom.common.errors import RunError
from starloom.warehouse.base import OLD_POSITIONS, Warehouse
from starloom.warehouse.remote.shipping import Shipment, prune, ship
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.folder import Workspace

ROWS_AT_ONCE = 20_000


class RemoteWarehouse(Warehouse):
    text_type: ClassVar[str]
    """As CAST spells it."""

    def __init__(self, workspace: Workspace, target: dict[str, Any]) -> None:
        super().__init__(workspace)
        self.target = target
        self.prefix = str(target["schema"]).removesuffix("raw")
        if (
            self.prefix == target["schema"]
            or not (self.prefix + "x").isidentifier()
            or self.prefix != self.prefix.lower()
        ):
            raise SettingError("The target's schema must be lower-case letters, digits and _, and end in raw.")

    @abstractmethod
    def cursor(self, *, reading: bool = False) -> AbstractContextManager[Any]:
        """Of the Python database API. Its failures come out as RunError."""

    @abstractmethod
    def duckdb_type(self, column: Sequence[Any]) -> str:
        """For an entry of a cursor's description."""

    @abstractmethod
    def create_raw_schema(self) -> None: ...

    @abstractmethod
    def stage(self, table: str, shipment: Shipment) -> None:
        """Create that table of raw in bulk, in the place of any that has the name."""

    @abstractmethod
    def swap(self, staged: str, table: str) -> None: ...

    @abstractmethod
    def merge(self, staged: str, table: str, shipment: Shipment) -> None:
        """Apply the staged changes that are marked _is_last, all or none. Doing so twice does no harm."""

    @abstractmethod
    def drop_schema(self, schema: str) -> None: ...

    @abstractmethod
    def paged(self, query: str, offset: int, limit: int) -> str: ...

    def shape_of(self, shipment: Shipment) -> str:
        """Whatever else decides the definition of its table."""
        return ""

    def execute(self, *statements: str) -> list[tuple[Any, ...]]:
        with self.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
                rows = cursor.fetchall()
        return list(map(tuple, rows))

    def tables_in(self, layer: str) -> list[str]:
        schema = sql.text(self.prefix + layer)
        rows = self.execute(f"select table_name from information_schema.tables where table_schema = {schema}")
        return sorted(name for (name,) in rows if not name.endswith(("__dbt_tmp", "__new", "__old")))

    def receive(self, store: WorkingFile) -> None:
        ship(self, store)

    def run_sql(self, store: WorkingFile, statement: str) -> list[tuple[Any, ...]]:
        return self.execute(statement)

    def publish(self, store: WorkingFile) -> None:
        """The marts are in view already."""
        prune(self, store)
        self.execute(OLD_POSITIONS.format(self.table("raw._models"), self.text_type))

    def is_published(self) -> bool:
        return "problems" in self.tables_in("audit")

    def is_in_working_file(self, table: str) -> bool:
        return table.startswith("raw.")

    @contextmanager
    def rebuilding(self, scratch: Path, tables: list[str], schemas: set[str]) -> Iterator[None]:
        try:
            # Those of a verify that was killed would be merged into, and not built afresh.
            for schema in schemas:
                self.drop_schema(schema)
            yield
            with duckdb.connect(scratch) as db:
                self._copy(db, tables)
        finally:
            for schema in schemas:
                self.drop_schema(schema)

    @contextmanager
    def reading(self, *tables: str) -> Iterator[duckdb.DuckDBPyConnection]:
        if not self.is_published():
            raise RunError("Nothing has been published yet. Start with `starloom run`.")
        with duckdb.connect(config={"temp_directory": str(self.workspace.private / "tmp")}) as db:
            self._copy(db, tables)
            yield db

    def marts(self) -> list[str]:
        return self.tables_in("marts")

    def page(self, mart: str, offset: int, limit: int) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        table = self.table(f"marts.{mart}")
        with self.query(f"select * from {table} limit 0") as empty:
            order = ", ".join(map(self.name, empty.columns))
        return self.query(self.paged(f"select * from {table} order by {order}", offset, limit))

    @contextmanager
    def query(self, statement: str) -> Iterator[duckdb.DuckDBPyRelation]:
        with duckdb.connect() as db:
            self._fetch(db, "result", statement.strip().removesuffix(";"))
            yield db.table("result")

    def _copy(self, db: duckdb.DuckDBPyConnection, tables: Sequence[str]) -> None:
        present = {layer: self.tables_in(layer) for layer in {table.partition(".")[0] for table in tables}}
        for layer, _, name in (table.partition(".") for table in tables):
            if name in present[layer]:
                db.execute(f"create schema if not exists {sql.name(layer)}")
                self._fetch(db, f"{sql.name(layer)}.{sql.name(name)}", f"select * from {self.table(f'{layer}.{name}')}")

    def _fetch(self, db: duckdb.DuckDBPyConnection, into: str, query: str) -> None:
        with self.cursor(reading=True) as cursor:
            cursor.execute(query)
            if not (columns := cursor.description):
                raise RunError("That statement gives no rows. `starloom query` only reads.")
            typed = ", ".join(
                f"cast(null as {self.duckdb_type(each)}) as {sql.name(each[0] or '?')}" for each in columns
            )
            db.execute(f"create table {into} as select {typed} limit 0")
            while rows := cursor.fetchmany(ROWS_AT_ONCE):
                values = (list(map(format_value, column)) for column in zip(*rows, strict=True))
                db.register("fetched", text_batch([f"c{number}" for number in range(len(columns))], values))
                db.execute(f"insert into {into} from fetched")
                db.unregister("fetched")
