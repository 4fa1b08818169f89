"""Shows that the warehouse equals its sources, by building it again in a scratch copy and comparing every value."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from loaders import sql
from loaders.landing.extract import Settings
from loaders.landing.raw_table import KEY_HASH, ROW_HASH, ROW_KEY
from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.run.load import Loader
from starloom.transform.dbt import Dbt
from starloom.warehouse import SQL
from starloom.warehouse.base import Warehouse
from starloom.warehouse.state import BuildState
from starloom.warehouse.targets import open_warehouse
from starloom.warehouse.working_file import open_working_file
from starloom.workspace.folder import Workspace

SHOWN_KEYS = 20
SCRATCH = "verify_"
"""What the names of the scratch schemas start with."""


def find_differences(workspace: Workspace, progress: Progress) -> tuple[int, list[Message]]:
    """The number of tables compared, and how they differ."""
    warehouse = open_warehouse(workspace)
    with workspace.locked(progress), _scratch_copy(workspace) as scratch:
        workspace.prepare()
        # A full refresh lands each source into empty tables, and so without the step that applies changes.
        settings = Settings(workspace.folder, workspace.hash_key, full_refresh=True, allow_mass_delete=True)
        loader = Loader(workspace, settings, progress)

        progress.step("Computing the marts afresh from raw")
        keys = _build_afresh(warehouse, Dbt(workspace, progress, scratch), scratch)

        progress.step("Reading every row of the sources")
        with open_working_file(workspace, scratch) as store:
            loader.load(BuildState(warehouse, store), False)
        loader.raise_failures()
        keys |= {f"raw.{table.identifier}": table.key for task in loader.tasks for table in task.source.tables}
        keys["raw._problems"] = ("source", "table_name", "record")

        progress.step("Comparing")
        with warehouse.reading(*{*keys, *map(warehouse.where_built, keys)}) as db:
            db.execute(f"attach {sql.text(str(scratch))} as afresh (read_only)")
            db.execute(f"attach {sql.text(str(workspace.working_file))} as working (read_only)")
            differences = []
            for table, key in keys.items():
                difference = _compare(db, sql.qualified(table), table, key)
                # What the next run builds on must be as right as what readers see.
                if not difference and (warehouse.builds_in_working_file or table.startswith("raw.")):
                    difference = _compare(db, f"working.{sql.qualified(table)}", table, key)
                elif not difference and (built := warehouse.where_built(table)) != table:
                    difference = _compare(db, sql.qualified(built), table, key)
                differences += [difference] if difference else []
            return len(keys), differences


def _build_afresh(warehouse: Warehouse, dbt: Dbt, scratch: Path) -> dict[str, tuple[str, ...]]:
    """Builds every model from nothing, in scratch schemas. Returns the tables to compare, each with its key."""
    # A snapshot is history, and so an input like raw.
    nodes = [node for node in dbt.graph.nodes if node.is_in_use and node.resource_type != "snapshot"]
    tables = {node.id: node.relation.table(warehouse) for node in nodes}
    if stray := sorted(node.relation.model for node in nodes if not tables[node.id].startswith(SCRATCH)):
        raise RunError("no_scratch_schema", model=stray[0])
    stored = {
        tables[node.id]: tuple(node.relation.key) for node in nodes if node.materialized in ("table", "incremental")
    }
    with warehouse.rebuilding(scratch, list(stored), {node.relation.schema for node in nodes}):
        dbt.invoke_on(tables, "build", "--exclude-resource-type", "test", "unit_test")
    return {table.removeprefix(SCRATCH): key for table, key in sorted(stored.items())}


@contextmanager
def _scratch_copy(workspace: Workspace) -> Iterator[Path]:
    """A copy of the working file, which is removed afterwards."""
    if not workspace.working_file.exists():
        raise RunError("nothing_to_verify")
    folder = workspace.private / "verify"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        # Open for reading, so that no dbt can write during the copy.
        with duckdb.connect(workspace.working_file, read_only=True):
            # The file itself goes last, since closing it drops the lock.
            for path in sorted(workspace.private.glob(f"{workspace.working_file.name}*"), reverse=True):
                if path.is_file():
                    shutil.copyfile(path, folder / path.name)
        yield folder / workspace.working_file.name
    finally:
        shutil.rmtree(folder)


def _compare(db: duckdb.DuckDBPyConnection, copy: str, table: str, key: tuple[str, ...]) -> Message | None:
    """Compares a copy of a table, named in SQL, with its fresh twin, by every value."""
    is_raw = table.startswith("raw.")
    expected = Message("its_source" if is_raw else "fresh_computation")
    fresh = sql.qualified(table if is_raw else SCRATCH + table)
    columns = [name for name in db.sql(f"from afresh.{fresh}").columns if name not in (ROW_HASH, KEY_HASH, ROW_KEY)]
    key = tuple(name for name in key if name in columns) or tuple(columns[:3])
    kept, fresh = (f"select {sql.names(columns)} from {each}" for each in (copy, f"afresh.{fresh}"))
    query = SQL["differing_keys"].format(key=sql.names(key), kept=kept, fresh=fresh, limit=SHOWN_KEYS)
    try:
        rows = db.execute(query).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        return Message("table_not_comparable", relation=table, expected=expected)
    if not rows:
        return None
    examples, more = [row[0] for row in rows], rows[0][1] - len(rows)
    code = "many_rows_differ" if more else "rows_differ"
    return Message(code, relation=table, expected=expected, key=key, examples=examples, more=more)
