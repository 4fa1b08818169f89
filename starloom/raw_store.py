"""The working file, where the loaders land and where Starloom keeps what it last published."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from loaders.mirror import Mirror, create_bookkeeping
from starloom.workspace import Workspace


class RawStore:
    def __init__(self, db: duckdb.DuckDBPyConnection) -> None:
        self.db = db

    def load_ids(self) -> dict[str, int]:
        return dict(self.db.execute("select table_name, load_id from raw._tables").fetchall())

    def recall(self, name: str) -> Any:
        found = self.db.execute(f"select content from raw._state where name = {sql.text(name)}").fetchone()
        return json.loads(found[0]) if found else None

    def remember(self, name: str, content: object) -> None:
        self.db.execute(
            f"begin; delete from raw._state where name = {sql.text(name)};"
            f" insert into raw._state values ({sql.text(name)}, {sql.text(json.dumps(content))}); commit"
        )

    def prune(self, used: dict[str, int]) -> None:
        self.db.begin()
        for table, load_id in used.items():
            Mirror.open(self.db, table).prune(load_id)
        self.db.commit()


@contextmanager
def open_raw_store(workspace: Workspace, path: Path | None = None) -> Iterator[RawStore]:
    path = path or workspace.working_file
    is_new = not path.exists()
    with duckdb.connect(path) as db:
        if is_new:
            path.chmod(0o600)
        db.execute("set enable_progress_bar = false")
        create_bookkeeping(db, workspace.catalog["starloom"])
        yield RawStore(db)
