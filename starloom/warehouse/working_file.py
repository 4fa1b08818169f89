"""The working file, .starloom/warehouse.duckdb. Every load lands there, and on the DuckDB target dbt builds there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

import duckdb
from pydantic import TypeAdapter
from pydantic_core import to_json

from loaders import sql
from loaders.landing import raw_table
from loaders.landing.problems import Remark, file_problems
from loaders.landing.raw_table import RawTable
from loaders.messages import Message
from starloom.common.atomic import replacing
from starloom.warehouse import SQL
from starloom.workspace.folder import Workspace

Value = TypeVar("Value")
STALE = "stale source"
"""The reason of the problem that stands for a whole source. Its table_name is empty."""


@dataclass(frozen=True)
class StateKey(Generic[Value]):
    """The name of a value in raw._state, and its type. The value is stored as JSON."""

    name: str
    type: type[Value]


def database_of(source: str) -> StateKey[str]:
    """The key of the digest of where a source was at its last load."""
    return StateKey(f"database of {source}", str)


def append_key_of(export: str) -> StateKey[list[tuple[str, str]]]:
    """The key of the name and type of each column that an appending export knows its rows by."""
    return StateKey(f"append key of {export}", list[tuple[str, str]])


@dataclass
class WorkingFile:
    db: duckdb.DuckDBPyConnection
    file: BinaryIO
    """The same file, for copying its bytes. It is closed after `db`, since closing any handle drops DuckDB's lock."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.db.begin()
        try:
            yield
        except BaseException:
            self.db.rollback()
            raise
        self.db.commit()

    def set_limits(self, *, threads: int | None = None, memory: str | None = None) -> None:
        """Sets DuckDB's limits. One that is not given is the usual one. STARLOOM_DUCKDB_MEMORY wins over `memory`."""
        memory = sql.text(os.environ.get("STARLOOM_DUCKDB_MEMORY", memory or "1000MB"))
        self.db.execute(f"set memory_limit = {memory}; " + (f"set threads = {threads}" if threads else "reset threads"))

    def get_state(self, key: StateKey[Value]) -> Value | None:
        row = self.db.execute(f"select content from raw._state where name = {sql.text(key.name)}").fetchone()
        return TypeAdapter(key.type).validate_json(row[0]) if row and row[0] != "null" else None

    def set_state(self, key: StateKey[Value], value: Value | None, *, together_with: str = "") -> None:
        """Stores a value, in one transaction with another statement."""
        name, content = sql.text(key.name), sql.text(to_json(value).decode())
        self.db.execute(SQL["set_state"].format(name=name, content=content, together_with=together_with))

    def mark_stale(self, sources: list[str], causes: dict[str, Message]) -> None:
        """Gives each source in `causes` a problem that says it is stale, and takes that from the other sources."""
        names = ", ".join(map(sql.text, ["", *sources]))
        with self.transaction():
            self.db.execute(f"delete from raw._problems where reason = '{STALE}' and source in ({names})")
            for source, cause in causes.items():
                file_problems(self.db, source, "", [Remark(source, cause)])

    def settle_problems(self, sources: list[str]) -> None:
        """Keeps only the problems of those sources, and gives raw._problems a new load id if it has changed.

        Nobody can mend the problems of a source that is no longer loaded. If it comes back, its files are read anew.
        """
        gone = f"from raw._problems where source not in ({', '.join(map(sql.text, ['', *sources]))})"
        with self.transaction():
            if self.db.execute(f"{gone} limit 1").fetchall():
                tables = f"select source || '__' || table_name {gone}"
                self.db.execute(f"update raw._tables set bookmark = null where table_name in ({tables}); delete {gone}")
            raw_table.track_problems(self.db)

    def prune_change_logs(self) -> None:
        """Empties the change logs of raw, once every model has used them."""
        with self.transaction():
            logged = [raw for raw in RawTable.all_loaded(self.db).values() if raw.logged_after < raw.load_id]
            for raw in logged:
                raw.prune()
            raw_table.save(logged)


@contextmanager
def open_working_file(workspace: Workspace, path: Path | None = None) -> Iterator[WorkingFile]:
    """Opens the working file, or a copy of it, for writing. The caller holds the workspace's lock."""
    path = path or workspace.working_file
    if not path.exists():
        # Made under another name first: a file that was killed before it had its header could never be opened.
        with replacing(path) as draft:
            draft.unlink()
            duckdb.connect(draft).close()
    with path.open("rb") as file, duckdb.connect(path) as db:
        # DuckDB would otherwise hold 600,000 rows of a first load before it writes any.
        db.execute("set global write_buffer_row_group_count = 1; set enable_progress_bar = false")
        (store := WorkingFile(db, file)).set_limits()
        raw_table.create_bookkeeping(db, workspace.catalog["starloom"])
        db.execute("create table if not exists raw._state (name varchar, content varchar)")
        yield store
