"""Recent runs and the freshness of each table."""

from dataclasses import dataclass

import duckdb

from starloom.history.runs import KILLED, History, Run, TableReport
from starloom.run.runner import last_build, published_edition
from starloom.warehouse import Warehouse
from starloom.warehouse.problems import count_problems
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.folder import Workspace


@dataclass(frozen=True)
class WorkspaceStatus:
    runs: list[Run]
    tables: list[TableReport]
    problems: int
    unpublished: bool


def read_status(workspace: Workspace, warehouse: Warehouse, limit: int) -> WorkspaceStatus:
    with workspace.if_idle() as idle:
        runs = History(workspace).runs(limit)
    for run in runs:
        if idle and run.status == "running":
            run.status, run.message = "stopped", KILLED
    counts = count_problems(warehouse)
    tables = tables_in_use(workspace)
    for table in tables:
        table.problems = max(table.failed, counts.get((table.source, table.table), 0))
    return WorkspaceStatus(runs, tables, sum(counts.values()), has_unpublished_work(workspace, warehouse))


def tables_in_use(workspace: Workspace) -> list[TableReport]:
    """Those of the sources in starloom.yml, each as of its last load."""
    names = workspace.config.source_names
    return [table for table in History(workspace).tables() if table.source in names and is_used(table)]


def is_used(table: TableReport) -> bool:
    """Optional tables that a source lacks, and settings that are not set, are not worth a line."""
    optional = table.method == "absent" or table.source in ("rates", "settings")
    return not optional or bool(table.succeeded or table.deleted or table.problems)


def has_unpublished_work(workspace: Workspace, warehouse: Warehouse) -> bool:
    """Whether a load or a build is newer than what readers see. False while that cannot be told."""
    with workspace.if_idle() as idle:
        if not idle or not (path := workspace.working_file).exists():
            return False
        try:
            with path.open("rb") as file, duckdb.connect(path, read_only=True) as db:
                store = WorkingFile(db, file)
                edition = published_edition(warehouse, store)
                return not edition or (edition.build, edition.load_ids) != (
                    last_build(warehouse, store),
                    store.load_ids(),
                )
        except duckdb.Error:
            return False
