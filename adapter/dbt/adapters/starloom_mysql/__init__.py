"""dbt-mysql's MariaDB adapter, made to run on current dbt and to replace tables atomically."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import moved  # noqa: F401

# isort: split
from dbt.adapters.base.impl import BaseAdapter
from dbt.adapters.base.plugin import AdapterPlugin
from dbt.adapters.mariadb import connections, impl

from starloom.warehouse.remote.mysql_session import session_statements


@dataclass(init=False)
class Credentials(connections.MariaDBCredentials):
    @property
    def type(self) -> str:
        return "starloom_mysql"


class ConnectionManager(connections.MariaDBConnectionManager):
    TYPE = "starloom_mysql"

    @classmethod
    def open(cls, connection: Any) -> Any:
        if connection.state != "open":
            # The driver's default collation exists in MySQL 8 alone.
            connection.credentials.charset, connection.credentials.collation = "utf8mb4", "utf8mb4_bin"
            super().open(connection)  # type: ignore[no-untyped-call]
            for statement in session_statements(connection.handle.server_info):
                connection.handle.cmd_query(statement)
        return connection


# dbt records an adapter's methods under the name of the class that defines them.
class MariaDBAdapter(impl.MariaDBAdapter):
    ConnectionManager = ConnectionManager
    get_catalog = BaseAdapter.get_catalog  # type: ignore[assignment]
    _get_one_catalog = BaseAdapter._get_one_catalog  # type: ignore[assignment]

    def valid_incremental_strategies(self) -> list[str]:
        return ["append", "merge"]


Plugin = AdapterPlugin(
    adapter=MariaDBAdapter,  # type: ignore[arg-type]
    credentials=Credentials,
    include_path=str(Path(__file__).with_name("include")),
    project_name="dbt_starloom_mysql",
    dependencies=["mariadb"],
)
