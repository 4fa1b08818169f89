"""A target on a database server. The loaders still land in the working file, and raw is shipped from there."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from loaders.landing.extract import rows_batch
from loaders.messages import Message
from loaders.urls import Url
from starloom.common.errors import RunError
from starloom.destinations import connect, destination_class
from starloom.destinations.base import SCRATCH_PREFIX, Copy, TargetDestination
from starloom.destinations.rows import Rows
from starloom.warehouse.base import PUBLISHED_LAYERS, Warehouse
from starloom.warehouse.publications import Publication
from starloom.warehouse.relations import stored_relations
from starloom.warehouse.shipping import Shipper
from starloom.warehouse.state import BUILDS, BuildState
from starloom.warehouse.working_file import StateKey, WorkingFile
from starloom.workspace.folder import UNMARKED, Workspace
from starloom.workspace.package import PREFIX

ROWS_AT_ONCE = 20_000
OWNER = "raw._workspace"


class ServerWarehouse(Warehouse):
    build_prefix = "build_"

    def __init__(self, workspace: Workspace, url: Url, prefix: str) -> None:
        catalog = f"{url.database}." if url.database else ""
        super().__init__(workspace, f"{catalog}{prefix}marts on {url.host}:{url.port}")
        self.url, self.prefix, self.dialect = url, prefix, destination_class(url)
        self.unfinished = StateKey(f"unfinished publish to {self.description}", list[Publication])

    def connect(self) -> AbstractContextManager[TargetDestination]:
        return connect(self.url, called=Message("the_warehouse", warehouse=self.description))

    def run_sql(self, store: WorkingFile | None, *statements: str) -> list[tuple[Any, ...]]:
        with self.connect() as server:
            return server.execute(*statements)

    def claim(self, store: WorkingFile) -> None:
        """One that has no owner on record belongs to the workspace that remembers building there."""
        owner = next((row[0] for row in self.select(store, "id", OWNER)), None)
        if owner == self.workspace.id:
            return
        if not owner and self.is_published() and not (self.last_publication() or stored_relations(self, store)):
            owner = UNMARKED
        if owner and owner not in self.workspace.accepted_owners:
            raise RunError("written_by_another_workspace", writer=owner, tables=self.description)
        with self.connect() as server:
            server.prepare_schema(f"{self.prefix}raw")
            server.stage(self.locate(OWNER), Rows(store.db, f"select {sql.text(self.workspace.id)} as id"))

    def receive(self, store: WorkingFile) -> None:
        """First finishes a publish that was cut short, since readers have tables of two builds until then."""
        for publication in store.get_state(self.unfinished) or []:
            if publication.invocation == BuildState(self, store).invocation():
                # If it fails again, only a new build can mend it.
                with suppress(RunError):
                    self.publish(store, publication)
            store.set_state(self.unfinished, None)
        Shipper(self, store, self.connect).ship()

    def publish(self, store: WorkingFile, publication: Publication) -> None:
        """The tables change first, and state._builds then marks their builds as published. Each step can be redone."""
        state = BuildState(self, store)
        tables = [table for table in state.built_tables() if table.name != table.relation.built_table(self)]
        names = tuple(table.name for table in tables)
        in_view, history = self.kinds(store, names), state.build_history()
        changes, now_published = [], []
        for table in tables:
            marked = [build for build in history.get(table.node_id, []) if build.is_published]
            published = marked[-1] if marked and in_view.get(table.name) == "table" else None
            if not (table.build and published and table.build.written_by == published.written_by):
                changed_keys = state.changed_keys(table, since=published) if published else None
                built = self.locate(self.where_built(table.name))
                changes.append(Copy(self.locate(table.name), changed_keys, table.relation.key, built))
            if table.build and not table.build.is_published:
                now_published.append(f"(model = {sql.text(table.node_id)} and build_number = {table.build.number})")
        retired = [self.locate(name) for name in store.get_state(self.retired) or [] if name not in names]

        with self.connect() as server:
            if not server.has_transactions:
                store.set_state(self.unfinished, [publication])
            server.apply(changes, retired)
            if now_published:
                server.execute(
                    f"update {self.table(BUILDS)} set is_published = true where {' or '.join(now_published)}"
                )
        store.set_state(self.retired, None)
        self.publications.add(replace(publication, tables=names))
        Shipper(self, store, self.connect).prune()
        store.set_state(self.unfinished, None)

    def is_intact(self, publication: Publication) -> bool:
        """Whether readers have all its tables. Only `verify` looks at their rows."""
        present = {f"{layer}.{name}".lower() for layer in PUBLISHED_LAYERS for name in self._tables_in(layer)}
        return bool(present) and present >= {table.lower() for table in publication.tables}

    def is_published(self) -> bool:
        return bool({"problems", f"{PREFIX}problems"}.intersection(self._tables_in("audit")))

    def visible_publication(self) -> Publication | None:
        return self.last_publication() if self.is_published() else None

    @contextmanager
    def rebuilding(self, scratch: Path, tables: list[str], schemas: set[str]) -> Iterator[None]:
        drops = [destination_class(self.url).drop_schema.format(self.dialect.name(schema)) for schema in schemas]
        # The schemas that a killed verify left would be merged into, and not built afresh.
        self.run_sql(None, *drops)
        try:
            yield
            with duckdb.connect(scratch) as db:
                self._copy(db, tables)
        finally:
            self.run_sql(None, *drops)

    @contextmanager
    def reading(self, *tables: str, store: WorkingFile | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
        if not self.is_published():
            raise RunError("not_published")
        with duckdb.connect(config={"temp_directory": str(self.workspace.private / "tmp")}) as db:
            self._copy(db, tables)
            yield db

    def marts(self) -> list[str]:
        return self._tables_in("marts")

    @contextmanager
    def query(self, statement: str) -> Iterator[duckdb.DuckDBPyRelation]:
        with duckdb.connect() as db:
            with self.connect() as server:
                server.forbid_writing(statement)
                if server.has_schema(f"{self.prefix}marts"):
                    server.execute(f"use {self.prefix}marts")
                _fetch(server, statement.strip().removesuffix(";"), db, "result")
            yield db.table("result")

    def _tables_in(self, layer: str) -> list[str]:
        listed = self.run_sql(None, self.dialect.listing(self.prefix + layer))
        return sorted(name for name, _ in listed if not name.startswith(SCRATCH_PREFIX))

    def _copy(self, db: duckdb.DuckDBPyConnection, tables: Sequence[str]) -> None:
        """Copies those of the tables that exist from the server into DuckDB."""
        present = {layer: self._tables_in(layer) for layer in {table.partition(".")[0] for table in tables}}
        with self.connect() as server:
            for table in tables:
                layer, _, name = table.partition(".")
                if name in present[layer]:
                    db.execute(f"create schema if not exists {sql.name(layer)}")
                    _fetch(server, f"select * from {self.table(table)}", db, f"{sql.name(layer)}.{sql.name(name)}")


def _fetch(server: TargetDestination, query: str, db: duckdb.DuckDBPyConnection, into: str) -> None:
    """Makes a DuckDB table of the result of a query on the server."""
    cursor = server.connection.cursor()
    cursor.execute(query)
    if not (columns := cursor.description):
        raise RunError("statement_gives_no_rows")
    typed = ", ".join(f"cast(null as {server.duckdb_type(each)}) as {sql.name(each[0] or '?')}" for each in columns)
    db.execute(f"create table {into} as select {typed} limit 0")
    while rows := cursor.fetchmany(ROWS_AT_ONCE):
        db.register("fetched", rows_batch([f"c{number}" for number in range(len(columns))], rows))
        db.execute(f"insert into {into} from fetched")
        db.unregister("fetched")
