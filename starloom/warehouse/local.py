"""The default target. dbt builds in the working file, and readers get a copy that has passed its tests."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import duckdb

from loaders import sql
from starloom.common.errors import RunError
from starloom.warehouse.base import Warehouse
from starloom.warehouse.publications import Publication
from starloom.warehouse.published_file import PublishedFile, stamp_of
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.folder import Workspace


class DuckDBWarehouse(Warehouse):
    builds_in_working_file = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.published_file.name)
        self.file = PublishedFile(workspace.published_file)

    def receive(self, store: WorkingFile) -> None:
        """Raw is there already. Starloom's seeds are added, so that a plain `dbt run` can follow the first load."""
        store.db.execute("create schema if not exists staging")
        for path in self.workspace.starloom_seeds:
            table = f"staging.{sql.name(path.stem)}"
            store.db.execute(f"create table if not exists {table} as from read_csv({sql.text(str(path))})")

    def run_sql(self, store: WorkingFile, *statements: str) -> list[tuple[Any, ...]]:
        return store.db.execute(";".join(statements)).fetchall()

    def publish(self, store: WorkingFile, publication: Publication) -> None:
        store.db.execute("checkpoint")
        self.file.replace_with(store.file, lambda stamp: self.publications.add(replace(publication, file=stamp)))

    def is_intact(self, publication: Publication) -> bool:
        return self.is_published() and stamp_of(self.file.path) == publication.file and not self.file.has_a_writer()

    def is_published(self) -> bool:
        return self.file.path.exists()

    def last_publication(self) -> Publication | None:
        """The newest record can be of a file that a killed run never gave to readers."""
        return self.visible_publication()

    def visible_publication(self) -> Publication | None:
        if not self.is_published():
            return None
        signature = stamp_of(self.file.path).signature
        records = self.publications.newest_first()
        visible = next((record for record in records if record.file and record.file.signature == signature), None)
        if records and not visible:
            raise RunError("published_file_changed", warehouse=self.description)
        return visible

    @contextmanager
    def reading(self, *tables: str, store: WorkingFile | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
        if store:
            # The working file has the same tables then, and is open already.
            with store.db.cursor() as db:
                yield db
            return
        if not self.is_published():
            raise RunError("not_published")
        # The file is attached to a new database. Connections to a path share one, which would keep an older file.
        with duckdb.connect() as db:
            with self.file.readable(self.workspace.private) as path:
                self.visible_publication()
                db.execute(f"attach {sql.text(str(path))} as warehouse (read_only)")
            has_marts = db.execute("from duckdb_schemas() where schema_name = 'marts'").fetchall()
            db.execute("set search_path = 'warehouse.marts,warehouse.audit'" if has_marts else "use warehouse")
            yield db

    def marts(self) -> list[str]:
        with self.reading() as db:
            return sorted(name for name, _ in db.execute(self.dialect.listing("marts")).fetchall())

    @contextmanager
    def query(self, statement: str) -> Iterator[duckdb.DuckDBPyRelation]:
        with self.reading() as db:
            if (result := db.sql(statement)) is None:
                raise RunError("statement_gives_no_rows")
            yield result
