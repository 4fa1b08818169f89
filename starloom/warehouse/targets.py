"""Opens the warehouse of the target that starloom.yml names."""

import os
from typing import Any

from loaders.errors import SettingError, unknown
from starloom.warehouse.base import Warehouse
from starloom.warehouse.local import DuckDBWarehouse
from starloom.workspace.folder import Workspace

PATH_VARIABLE = "STARLOOM_DUCKDB_PATH"
"""How Starloom tells dbt which DuckDB file to build in."""


def open_warehouse(workspace: Workspace) -> Warehouse:
    """A server's driver is optional, so each is imported only for its own target."""
    name, targets = workspace.config.target, workspace.project.targets
    if name not in targets:
        raise SettingError("unknown_target", cause=unknown("target", name, list(targets)))
    match (output := targets[name]).get("type"):
        case "duckdb":
            _require_the_working_file(name, output)
            return DuckDBWarehouse(workspace)
        case "starloom_mysql":
            install = 'pip install ".[mysql]" && pip install --no-deps dbt-mysql==1.7.0'
            _require_driver(name, ("dbt-mysql", "mysql-connector-python"), install)
            from starloom.warehouse.remote.mysql import MySQLWarehouse

            return MySQLWarehouse(workspace, _rendered(output))
        case "trino":
            _require_driver(name, ("dbt-trino", "pyiceberg"), 'pip install ".[trino]"')
            from starloom.warehouse.remote.trino import TrinoWarehouse

            return TrinoWarehouse(workspace, _rendered(output))
        case other:
            raise SettingError("unknown_target_type", target=name, type=other)


def _require_the_working_file(name: str, output: dict[str, Any]) -> None:
    """Refuses a DuckDB output that would build from another raw than the one that is loaded and published."""
    if PATH_VARIABLE not in str(output.get("path")) or output.get("schema") != "raw":
        raise SettingError("target_builds_elsewhere", target=name, variable=PATH_VARIABLE)


def _require_driver(target: str, distributions: tuple[str, ...], install: str) -> None:
    from importlib.metadata import Distribution

    if not all(any(Distribution.discover(name=name)) for name in distributions):
        raise SettingError("target_driver_missing", target=target, command=install)


def _rendered(output: dict[str, Any]) -> dict[str, Any]:
    """An output of profiles.yml with its Jinja rendered by dbt, so that both connect to the same place."""
    from dbt.config.renderer import ProfileRenderer
    from dbt_common.context import set_invocation_context
    from dbt_common.exceptions import DbtRuntimeError

    set_invocation_context(os.environ)
    try:
        return ProfileRenderer().render_data(output)
    except DbtRuntimeError as error:
        raise SettingError("profile_not_rendered", answer=error.msg) from None
