"""The default target. dbt builds in the working file, and readers get a copy that has passed its tests."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from starloom.common.atomic import replacing
from starloom.common.errors import RunError
from starloom.warehouse.base import OLD_POSITIONS, Warehouse
from starloom.warehouse.working_file import WorkingFile


class DuckDBWarehouse(Warehouse):
    @property
    def description(self) -> str:
        return self.workspace.published_file.name

    def receive(self, store: WorkingFile) -> None:
        """Raw is there already. Seeds are added so that a plain `dbt run` can follow the first load."""
        store.db.execute("create schema if not exists staging")
        present = {name for (name,) in store.db.execute("show tables from staging").fetchall()}
        for path in self.workspace.project.seed_files:
            if path.stem not in present:
                store.db.execute(f"create table staging.{sql.name(path.stem)} as from read_csv({sql.text(str(path))})")

    def run_sql(self, store: WorkingFile, statement: str) -> list[tuple[Any, ...]]:
        return store.db.execute(statement).fetchall()

    def publish(self, store: WorkingFile) -> None:
        store.db.execute(OLD_POSITIONS.format("raw._models", "varchar"))
        store.db.execute("checkpoint")
        published = self.workspace.published_file
        with replacing(published) as draft:
            with draft.open("wb") as copy:
                store.file.seek(0)
                shutil.copyfileobj(store.file, copy, 2**20)
            # A log left by a client that died would be replayed onto the new file.
            published.resolve().with_name(published.name + ".wal").unlink(missing_ok=True)

    def rebuilding(self, scratch: Path, tables: list[str], schemas: set[str]) -> AbstractContextManager[None]:
        return nullcontext()

    def is_in_working_file(self, table: str) -> bool:
        return True

    def is_published(self) -> bool:
        return self.workspace.published_file.exists()

    @contextmanager
    def reading(self, *tables: str) -> Iterator[duckdb.DuckDBPyConnection]:
        if not self.is_published():
            raise RunError("Nothing has been published yet. Start with `starloom run`.")
        # Attached, since connections to a path share one instance, which would keep an older file open.
        with duckdb.connect() as db:
            db.execute(f"attach {sql.text(str(self.workspace.published_file))} as warehouse (read_only)")
            db.execute("set search_path = 'warehouse.marts,warehouse.audit'" if _has_marts(db) else "use warehouse")
            yield db

    def reading_during_a_run(
        self, store: WorkingFile, *tables: str
    ) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """From the working file, since a client that has the published one open for writing locks it."""
        return store.db.cursor()

    def marts(self) -> list[str]:
        with self.reading() as db:
            names = db.execute("select table_name from information_schema.tables where table_schema = 'marts'")
            return sorted(name for (name,) in names.fetchall())

    def page(self, mart: str, offset: int, limit: int) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        return self.query(f"from marts.{sql.name(mart)} order by all limit {limit} offset {offset}")

    @contextmanager
    def query(self, statement: str) -> Iterator[duckdb.DuckDBPyRelation]:
        with self.reading() as db:
            if (result := db.sql(statement)) is None:
                raise RunError("That statement gives no rows. `starloom query` only reads.")
            yield result


def _has_marts(db: duckdb.DuckDBPyConnection) -> bool:
    return bool(db.execute("from duckdb_schemas() where schema_name = 'marts'").fetchall())
