"""What `starloom status` shows: recent runs, each table's last load, and what readers see."""

from dataclasses import dataclass

from starloom.history.runs import KILLED, History, Run, TableReport
from starloom.warehouse.base import Warehouse
from starloom.warehouse.problems import count_problems
from starloom.warehouse.state import read_freshness
from starloom.workspace.folder import Workspace


@dataclass(frozen=True)
class WorkspaceStatus:
    runs: list[Run]
    tables: list[TableReport]
    problems: int
    unpublished: bool
    """Whether readers lack the newest load or build."""
    published_at: str | None
    damage: str | None
    """Why the published warehouse cannot be trusted, if another program has changed it."""


def read_status(workspace: Workspace, warehouse: Warehouse, limit: int) -> WorkspaceStatus:
    with workspace.if_idle() as idle:
        runs = History(workspace).runs(limit)
    for run in runs:
        if idle and run.status == "running":
            run.status, run.message = "stopped", KILLED
    freshness, tables = read_freshness(warehouse), tables_in_use(workspace)
    if freshness.damage:
        problems = sum(table.problems for table in tables)
    else:
        counts = count_problems(warehouse)
        problems = sum(counts.values())
        for table in tables:
            table.problems = max(table.failed, counts.get((table.source, table.table), 0))
    unpublished = freshness.is_behind or bool(freshness.damage)
    return WorkspaceStatus(runs, tables, problems, unpublished, freshness.published_at, freshness.damage)


def tables_in_use(workspace: Workspace) -> list[TableReport]:
    """The tables of the sources in starloom.yml, each as of its last load."""
    names = workspace.config.source_names
    return [table for table in History(workspace).tables() if table.source in names and is_used(table)]


def is_used(table: TableReport) -> bool:
    """Whether a table is worth a line. An optional table that the source lacks is not, nor a setting that is unset."""
    optional = table.method == "absent" or table.source in ("rates", "settings")
    return not optional or bool(table.succeeded or table.deleted or table.problems)
