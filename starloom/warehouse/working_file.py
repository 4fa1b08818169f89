"""The working file, where the loaders land and where Starloom keeps what it last published."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import duckdb

from loaders import sql
from loaders.landing.raw_table import RawTable, create_bookkeeping, save
from starloom.common.atomic import replacing
from starloom.workspace.folder import Workspace


@dataclass
class WorkingFile:
    db: duckdb.DuckDBPyConnection
    file: BinaryIO
    """The working file's bytes. It is closed after `db`, since closing any handle drops the process's lock."""

    def load_ids(self) -> dict[str, int]:
        """A number for each raw table that changes whenever its rows do."""
        problems = (
            "select '_problems', coalesce(sum(md5_number_lower(to_json(problem))), 0) from raw._problems as problem"
        )
        return dict(self.db.execute(f"select table_name, load_id from raw._tables union all {problems}").fetchall())

    def recall(self, name: str) -> Any:
        found = self.db.execute(f"select content from raw._state where name = {sql.text(name)}").fetchone()
        return json.loads(found[0]) if found else None

    def remember(self, name: str, content: object, *, together_with: str = "") -> None:
        self.db.execute(
            f"begin; {together_with}; delete from raw._state where name = {sql.text(name)};"
            f" insert into raw._state values ({sql.text(name)}, {sql.text(json.dumps(content))}); commit"
        )

    def forget_problems(self, but_for: list[str]) -> None:
        """Nobody can mend those of a source that is no longer loaded. If it comes back, its files are read anew."""
        gone = f"from raw._problems where source not in ({', '.join(map(sql.text, ['', *but_for]))})"
        self.db.execute(
            f"update raw._tables set bookmark = null where table_name in (select source || '__' || table_name {gone});"
            f"delete {gone}"
        )

    def prune(self, used: dict[str, int]) -> None:
        self.db.begin()
        for (table,) in self.db.execute("select table_name from raw._tables where logged_after < load_id").fetchall():
            raw = RawTable.open(self.db, table)
            raw.prune(used[table])
            save([raw])
        self.db.commit()


@contextmanager
def open_working_file(workspace: Workspace, path: Path | None = None) -> Iterator[WorkingFile]:
    path = path or workspace.working_file
    if not path.exists():
        # A file that was killed before it had its header could never be opened again.
        with replacing(path) as draft:
            draft.unlink()
            duckdb.connect(draft).close()
    with path.open("rb") as file, duckdb.connect(path) as db:
        # DuckDB would otherwise hold 600,000 rows of a first load before it writes any.
        db.execute("set global write_buffer_row_group_count = 1; set enable_progress_bar = false")
        db.execute(f"set memory_limit = {sql.text(os.environ.get('STARLOOM_DUCKDB_MEMORY', '1000MB'))}")
        create_bookkeeping(db, workspace.catalog["starloom"])
        yield WorkingFile(db, file)
