"""Where the marts live. All that differs between targets is behind `Warehouse`."""

import os
from importlib import import_module
from typing import Any

from loaders.errors import SettingError, unknown
from starloom.warehouse.base import Warehouse
from starloom.warehouse.local import DuckDBWarehouse
from starloom.workspace.folder import Workspace

__all__ = ["Warehouse", "open_warehouse"]

# By dbt's type: the module, its class, the packages that it needs, and how to get them.
SERVERS = {
    "starloom_mysql": (
        *("starloom.warehouse.remote.mysql", "MySQLWarehouse", ("dbt-mysql", "mysql-connector-python")),
        'pip install ".[mysql]" && pip install --no-deps dbt-mysql==1.7.0',
    ),
    "trino": (
        "starloom.warehouse.remote.trino",
        "TrinoWarehouse",
        ("dbt-trino", "pyiceberg"),
        'pip install ".[trino]"',
    ),
}


def open_warehouse(workspace: Workspace) -> Warehouse:
    name, targets = workspace.config.target, workspace.project.targets
    if name not in targets:
        raise SettingError(f"starloom.yml: {unknown('target', name, list(targets))} Targets are in profiles.yml.")
    kind = targets[name].get("type")
    if kind == "duckdb":
        return DuckDBWarehouse(workspace)
    if kind not in SERVERS:
        raise SettingError(f"profiles.yml: the target {name} has the type {kind}. Use duckdb, {' or '.join(SERVERS)}.")
    module, class_name, needed, remedy = SERVERS[kind]
    if not all(_is_installed(each) for each in needed):
        raise SettingError(f"target: {name} needs its driver. From Starloom's source folder: {remedy}")
    warehouse: Warehouse = getattr(import_module(module), class_name)(workspace, _rendered(targets[name]))
    return warehouse


def _is_installed(distribution: str) -> bool:
    from importlib.metadata import Distribution

    return any(Distribution.discover(name=distribution))


def _rendered(target: dict[str, Any]) -> dict[str, Any]:
    """A target of profiles.yml as dbt reads it, without the time that importing dbt takes."""
    from jinja2.sandbox import SandboxedEnvironment

    def env_var(name: str, default: str | None = None) -> str:
        if (value := os.environ.get(name, default)) is None:
            raise SettingError(f"profiles.yml needs the environment variable {name}. Set it: export {name}=...")
        return value

    jinja = SandboxedEnvironment()
    jinja.filters |= {"as_number": str, "as_text": str}
    return {
        key: jinja.from_string(value).render(env_var=env_var) if isinstance(value, str) else value
        for key, value in target.items()
    }
