"""What `starloom status` shows: recent runs, the stale sources, and what readers see."""

from dataclasses import dataclass

from loaders.landing.step import TableReport
from starloom.history.database import Worded
from starloom.history.health import Health, StaleSource
from starloom.history.runs import KILLED, History, Run
from starloom.warehouse.base import Warehouse
from starloom.warehouse.problems import count_problems
from starloom.warehouse.state import read_freshness
from starloom.workspace.folder import Workspace


@dataclass(frozen=True)
class WorkspaceStatus:
    runs: list[Run]
    tables: list[TableReport]
    """Each as of the last load that readers see."""
    stale_sources: list[StaleSource]
    problems: int
    unpublished: bool
    """Whether readers lack the newest load or build."""
    published_at: str | None
    damage: Worded | None
    """Why the published warehouse cannot be trusted, if another program has changed it."""


def read_status(workspace: Workspace, warehouse: Warehouse, limit: int) -> WorkspaceStatus:
    with workspace.if_idle() as idle:
        runs = History(workspace).runs(limit)
    for run in runs:
        if idle and run.status == "running":
            run.status, run.message = "stopped", KILLED
    freshness, health = read_freshness(warehouse), Health(workspace)
    tables = health.tables()
    problems = sum(table.problems for table in tables) if freshness.damage else sum(count_problems(warehouse).values())
    unpublished = freshness.is_behind or bool(freshness.damage)
    return WorkspaceStatus(
        runs, tables, health.stale_sources(), problems, unpublished, freshness.published_at, freshness.damage
    )
