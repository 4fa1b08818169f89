"""The default target. dbt builds in the working file, and readers get warehouse.duckdb, a copy that passed its tests.

A client such as DBeaver opens that for writing. That locks out other readers, and what the client writes goes to a log,
warehouse.duckdb.wal, which DuckDB replays onto whatever file has that name by then.
"""

import fcntl
import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from starloom.common.atomic import replacing
from starloom.common.errors import RunError
from starloom.warehouse.base import Warehouse
from starloom.warehouse.publications import FileStamp, Publication
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.folder import Workspace

HEADER_BYTES = 3 * 4096
NO_LOG = "open-this-warehouse/read-only"
"""A path that does not exist. With the log's name linked to it, DuckDB reads as ever and refuses to write."""


class DuckDBWarehouse(Warehouse):
    builds_in_working_file = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.published_file.name)
        self.path, self.log = workspace.published_file, Path(f"{workspace.published_file}.wal")

    def receive(self, store: WorkingFile) -> None:
        """Raw is there already. Starloom's seeds are added, so that a plain `dbt run` can follow the first load."""
        store.db.execute("create schema if not exists staging")
        for path in self.workspace.starloom_seeds:
            table = f"staging.{sql.name(path.stem)}"
            store.db.execute(f"create table if not exists {table} as from read_csv({sql.text(str(path))})")

    def run_sql(self, store: WorkingFile, *statements: str) -> list[tuple[Any, ...]]:
        return store.db.execute(";".join(statements)).fetchall()

    def publish(self, store: WorkingFile, publication: Publication) -> None:
        """Gives readers a copy of the working file, in one rename."""
        store.db.execute("checkpoint")
        with self._keeping_writers_out() as is_held, replacing(self.path) as draft:
            with draft.open("wb") as copy:
                store.file.seek(0)
                shutil.copyfileobj(store.file, copy, 2**20)
            self.publications.add(replace(publication, file=_stamp_of(draft)))
            if not self.log.is_symlink():
                self.log.unlink(missing_ok=True)
                # That client keeps the old file, and may write at any time from now on. So the link stays.
                if is_held:
                    self.log.symlink_to(NO_LOG)

    def is_intact(self, publication: Publication) -> bool:
        return self.is_published() and _stamp_of(self.path) == publication.file and not self._has_a_writer()

    def is_published(self) -> bool:
        return self.path.exists()

    def last_publication(self) -> Publication | None:
        """The newest record can be of a file that a killed run never gave to readers."""
        return self.visible_publication()

    def visible_publication(self) -> Publication | None:
        if not self.is_published():
            return None
        signature = _stamp_of(self.path).signature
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
            with self._readable() as path:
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

    def _has_a_writer(self) -> bool:
        """Whether a client has it open for writing, or has left a log beside it."""
        with self._keeping_writers_out() as is_held:
            return is_held or self.log.exists()

    @contextmanager
    def _readable(self) -> Iterator[Path]:
        """A path at which to open it. With a writer, that is a copy, which has neither the lock nor the log."""
        if not self._has_a_writer():
            yield self.path
            return
        with tempfile.TemporaryDirectory(dir=self.workspace.private) as folder:
            yield Path(shutil.copy(self.path, folder))

    @contextmanager
    def _keeping_writers_out(self) -> Iterator[bool]:
        """Holds the lock that a DuckDB reader would. Gives whether a writer has the file already."""
        if not self.path.exists():
            yield False
            return
        with self.path.open("rb") as file:
            is_held = True
            with suppress(BlockingIOError, PermissionError):
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                is_held = False
            yield is_held


def _stamp_of(path: Path) -> FileStamp:
    with path.open("rb") as file:
        header = hashlib.sha256(file.read(HEADER_BYTES)).hexdigest()[:32]
    status = path.stat()
    return FileStamp(f"{status.st_size} {header}", status.st_mtime_ns)
