"""Drops raw tables, and erases the bytes that deleted rows leave behind.

DuckDB keeps those bytes in its free blocks, and the published file is a copy of the working file, block for block.
So whoever deletes what must not be kept asks for an erasure, and the next publish does it first.
"""

import shutil
from collections.abc import Collection

from loaders import sql
from loaders.landing.raw_table import RawTable, save
from starloom.common.atomic import replacing
from starloom.warehouse.base import Warehouse
from starloom.warehouse.local import DuckDBWarehouse
from starloom.warehouse.working_file import StateKey, WorkingFile, open_working_file
from starloom.workspace.folder import Workspace

REQUEST = StateKey("erasure is due", bool)
RAW_SUFFIXES = ("__changes", "__new", "__old")
"""Those of a raw table's change log, and of its copies on their way into or out of a server."""
EXPORT_SNAPSHOTS = "exports"
"""The folder in .starloom that has the keys of the rows which exports have sent to a database."""
SCRATCH_FILES = ("dev.duckdb*", "warehouse.duckdb.tmp", "verify", "tmp*", "logs/*", EXPORT_SNAPSHOTS)
"""What else in .starloom can hold rows, or quote them. All of it is made again when it is needed."""


def is_due(store: WorkingFile) -> bool:
    return store.get_state(REQUEST) or False


def set_due(store: WorkingFile, due: bool = True) -> None:
    store.set_state(REQUEST, due)


def drop_raw_tables(warehouse: Warehouse, store: WorkingFile, identifiers: Collection[str]) -> None:
    """Drops raw tables or their placeholders, with their change logs and problems, and asks for an erasure."""
    if not identifiers:
        return
    set_due(store)
    tables = [f"raw.{identifier}{ending}" for identifier in identifiers for ending in (*RAW_SUFFIXES, "")]
    if not warehouse.builds_in_working_file:
        for table in tables:
            warehouse.drop(store, table)
    names = ", ".join(map(sql.text, identifiers))
    with store.transaction():
        for table in tables:
            DuckDBWarehouse(warehouse.workspace).drop(store, table)
        store.db.execute(f"delete from raw._tables where table_name in ({names})")
        store.db.execute(f"delete from raw._problems where source || '__' || table_name in ({names})")


def mark_as_rewritten(raw: RawTable) -> None:
    """Has models and the next load look at every row of a table that was changed in place, and empties its log."""
    raw.bookmark = None
    raw.advance(is_logged=False)
    raw.prune()
    save([raw])


def erase(workspace: Workspace) -> None:
    """Replaces the working file with one that has only its live rows, and deletes the scratch files."""
    for path in (path for pattern in SCRATCH_FILES for path in workspace.private.glob(pattern)):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    with open_working_file(workspace) as store, replacing(workspace.working_file) as draft:
        draft.unlink()
        # The log that a killed erasure left would be replayed onto the new file.
        draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)
        store.db.execute(f"checkpoint; attach {sql.text(str(draft))} as compacted")
        store.db.execute("copy from database warehouse to compacted; detach compacted")
