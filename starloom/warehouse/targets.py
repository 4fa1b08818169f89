"""Opens the warehouse of the target that starloom.yml names."""

from typing import Any
from urllib.parse import urlencode

from loaders.errors import SettingError, unknown
from loaders.resources import read_data
from loaders.urls import Url
from starloom.destinations.mysql.session import certificate_authority
from starloom.warehouse.base import Warehouse
from starloom.warehouse.local import DuckDBWarehouse
from starloom.workspace.folder import Workspace

PATH_VARIABLE = "STARLOOM_DUCKDB_PATH"
"""How Starloom tells dbt which DuckDB file to build in."""


def open_warehouse(workspace: Workspace) -> Warehouse:
    name, targets = workspace.config.target, workspace.project.targets
    if name not in targets:
        raise SettingError("unknown_target", cause=unknown("target", name, list(targets)))
    match (output := targets[name]).get("type"):
        case "duckdb":
            # It would build from another raw than the one that is loaded and published.
            if PATH_VARIABLE not in str(output.get("path")) or output.get("schema") != "raw":
                raise SettingError("target_builds_elsewhere", target=name, variable=PATH_VARIABLE)
            return DuckDBWarehouse(workspace)
        case "starloom_mysql" | "trino" as kind:
            return _on_a_server(workspace, name, kind, output)
        case other:
            raise SettingError("unknown_target_type", target=name, type=other)


def _on_a_server(workspace: Workspace, name: str, kind: str, output: dict[str, Any]) -> Warehouse:
    """What it imports is slow, and a command on DuckDB is spared that."""
    from importlib.metadata import Distribution

    from starloom.common.dbt_internals import render_profile
    from starloom.warehouse.on_server import ServerWarehouse

    driver = vars(read_data(__file__, "drivers.yml"))[kind]
    if not all(any(Distribution.discover(name=each)) for each in driver["distributions"]):
        raise SettingError("target_driver_missing", target=name, command=driver["install"])
    target = render_profile(output)
    prefix = str(target["schema"]).removesuffix("raw")
    if prefix == target["schema"] or not (prefix + "x").isidentifier() or prefix != prefix.lower():
        raise SettingError("invalid_target_schema")
    password, port = target.get("password"), int(target["port"])
    if kind == "trino":
        options = {key: target[key] for key in ("http_scheme", "cert") if target.get(key) is not None}
        url = Url(kind, target["user"], password or "", target["host"], port, target["database"], urlencode(options))
    else:
        authority = certificate_authority(target.get("ssl_ca"))
        if authority and not (workspace.folder / authority).is_file():
            raise SettingError("target_ca_missing", file=authority)
        # With a CA, PyMySQL requires TLS, and checks the certificate and its name.
        options = {"ssl_ca": workspace.folder / authority} if authority else {}
        options = options or ({"ssl_disabled": "true"} if target.get("ssl_disabled") else {})
        url = Url("mysql", target["username"], str(password), target["server"], port, "", urlencode(options))
    return ServerWarehouse(workspace, url, prefix)
