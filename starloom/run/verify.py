"""Shows that the warehouse equals its sources, by building it again in a scratch copy and comparing every value."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from loaders import sql
from loaders.landing.extract import Settings
from loaders.landing.raw_table import KEY_HASH, ROW_HASH, ROW_KEY
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.run.load import plan_tasks, run_tasks
from starloom.transform.dbt import Dbt
from starloom.warehouse import open_warehouse
from starloom.warehouse.working_file import open_working_file
from starloom.workspace.folder import Workspace

SHOWN_KEYS = 20
SCRATCH = "verify_"


@dataclass(frozen=True)
class Difference:
    table: str
    differs_from: str
    count: int
    key: tuple[str, ...]
    examples: tuple[str, ...]

    def __str__(self) -> str:
        if not self.count:
            return f"{self.table} is missing, or has other columns than {self.differs_from}."
        more = f" and {self.count - len(self.examples):,} more" if self.count > len(self.examples) else ""
        keys = f"{', '.join(self.key)} = {'; '.join(self.examples)}{more}"
        return f"{self.table} differs from {self.differs_from} at {keys}."


def find_differences(workspace: Workspace, progress: Progress) -> tuple[int, list[Difference]]:
    """The number of tables compared, and how they differ."""
    warehouse = open_warehouse(workspace)
    with workspace.locked(progress), _scratch_copy(workspace) as scratch:
        workspace.prepare()
        settings = Settings(workspace.folder, workspace.hash_key, full_refresh=True, allow_mass_delete=True)
        tasks = plan_tasks(workspace, None, settings)

        progress.step("Computing the marts afresh from raw")
        dbt = Dbt(workspace, progress, scratch, is_verifying=True)
        # A snapshot is history, and so an input like raw.
        rebuilt = {name for name in dbt.in_use if not name.startswith("snapshot.")}
        relations = {name: dbt.relations[name] for name in sorted(rebuilt & dbt.relations.keys())}
        if stray := [each.model for each in relations.values() if not each.table(warehouse).startswith(SCRATCH)]:
            raise RunError(f"Your generate_schema_name macro leaves no scratch schema to build {stray[0]} in.")
        keys = {
            each.table(warehouse).removeprefix(SCRATCH): tuple(each.key)
            for name, each in relations.items()
            if dbt.manifest.nodes[name].config.materialized in ("table", "incremental")
        }
        schemas = {each.schema for each in relations.values()}
        with warehouse.rebuilding(scratch, [SCRATCH + table for table in keys], schemas):
            dbt.on(rebuilt, "build", "--exclude-resource-type", "test", "unit_test")

        progress.step("Reading every row of the sources")
        keys |= {f"raw.{table.identifier}": table.key for task in tasks for table in task.source.tables}
        with open_working_file(workspace, scratch) as store:
            run_tasks(store.db, tasks, progress, [])

        progress.step("Comparing")
        with warehouse.reading(*keys) as db:
            db.execute(f"attach {sql.text(str(scratch))} as afresh (read_only)")
            db.execute(f"attach {sql.text(str(workspace.working_file))} as working (read_only)")
            # What the next run builds on must be as right as what readers see.
            found = (
                _compare(db, "", table, key)
                or (warehouse.is_in_working_file(table) and _compare(db, "working.", table, key))
                for table, key in keys.items()
            )
            return len(keys), [difference for difference in found if difference]


@contextmanager
def _scratch_copy(workspace: Workspace) -> Iterator[Path]:
    if not workspace.working_file.exists():
        raise RunError("Nothing has been loaded yet. Start with `starloom run`.")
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


def _compare(db: duckdb.DuckDBPyConnection, catalog: str, table: str, key: tuple[str, ...]) -> Difference | None:
    is_raw = table.startswith("raw.")
    differs_from = "its source" if is_raw else "a fresh computation"
    kept, fresh = sql.qualified(table), sql.qualified(table if is_raw else SCRATCH + table)
    columns = [name for name in db.sql(f"from afresh.{fresh}").columns if name not in (ROW_HASH, KEY_HASH, ROW_KEY)]
    key = tuple(name for name in key if name in columns) or tuple(columns[:3])
    kept, fresh = (f"select {sql.names(columns)} from {each}" for each in (catalog + kept, f"afresh.{fresh}"))
    try:
        rows = db.execute(f"""
            select concat_ws(', ', {sql.names(key)}), count(*) over ()
            from (select distinct {sql.names(key)} from ({sql.unmatched(kept, fresh)}))
            order by {sql.names(key)} limit {SHOWN_KEYS}""").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        return Difference(table, differs_from, 0, key, ())
    return Difference(table, differs_from, rows[0][1], key, tuple(row[0] for row in rows)) if rows else None
