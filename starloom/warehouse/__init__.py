"""Where the marts live. All that differs between targets is behind `Warehouse`."""

from loaders.errors import SettingError, unknown
from starloom.warehouse.base import Warehouse
from starloom.warehouse.duckdb_file import DuckDBWarehouse
from starloom.workspace import Workspace

__all__ = ["Warehouse", "open_warehouse"]


def open_warehouse(workspace: Workspace) -> Warehouse:
    name, targets = workspace.config.target, workspace.project.targets
    if name not in targets:
        raise SettingError(f"starloom.yml: {unknown('target', name, list(targets))} Targets are in profiles.yml.")
    return DuckDBWarehouse(workspace)
