"""dbt-mysql's MariaDB adapter, made to run on current dbt and to replace tables atomically."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import moved  # noqa: F401

# isort: split
import mysql.connector
from dbt.adapters.base.impl import BaseAdapter
from dbt.adapters.base.meta import available
from dbt.adapters.base.plugin import AdapterPlugin
from dbt.adapters.exceptions.connection import FailedToConnectError
from dbt.adapters.mariadb import connections, impl

from loaders import urls
from loaders.messages import Message
from starloom.destinations.mysql.session import certificate_authority, session_statements, table_definition


@dataclass(init=False)
class Credentials(connections.MariaDBCredentials):
    ssl_ca: str | None = None

    @property
    def type(self) -> str:
        return "starloom_mysql"


class ConnectionManager(connections.MariaDBConnectionManager):
    TYPE = "starloom_mysql"

    @classmethod
    def open(cls, connection: Any) -> Any:
        if connection.state == "open":
            return connection
        try:
            connection.handle = mysql.connector.connect(**_driver_arguments(connection.credentials))
            _require_tls(connection.handle, connection.credentials)
        except mysql.connector.Error as error:
            connection.handle, connection.state = None, "fail"
            raise FailedToConnectError(str(error)) from None
        connection.state = "open"
        for statement in session_statements(connection.handle.server_info):
            connection.handle.cmd_query(statement)
        return connection


def _require_tls(handle: Any, credentials: Credentials) -> None:
    """Refuses a plain connection over the internet. The driver insists on TLS only where it checks a certificate."""
    if not credentials.ssl_disabled and urls.is_on_the_internet(credentials.server):
        _, cipher = handle.info_query("show session status like 'Ssl_cipher'")
        if not cipher:
            handle.close()
            refusal = Message("server_offers_no_tls", host=credentials.server, option=urls.NO_ENCRYPTION["mysql"])
            raise mysql.connector.InterfaceError(str(refusal))


def _driver_arguments(credentials: Credentials) -> dict[str, Any]:
    tls: dict[str, Any] = {"ssl_disabled": bool(credentials.ssl_disabled)}
    if authority := certificate_authority(credentials.ssl_ca):
        tls = {"ssl_ca": authority, "ssl_verify_cert": True, "ssl_verify_identity": True}
    return tls | {
        "host": credentials.server,
        "port": credentials.port,
        "user": credentials.username,
        "password": credentials.password,
        "buffered": True,
        # The driver's default collation exists in MySQL 8 alone.
        "charset": "utf8mb4",
        "collation": "utf8mb4_bin",
    }


# dbt records an adapter's methods under the name of the class that defines them.
class MariaDBAdapter(impl.MariaDBAdapter):
    ConnectionManager = ConnectionManager
    get_catalog = BaseAdapter.get_catalog  # type: ignore[assignment]
    _get_one_catalog = BaseAdapter._get_one_catalog  # type: ignore[assignment]

    def valid_incremental_strategies(self) -> list[str]:
        return ["append", "merge"]

    @available.parse(lambda *_: "")
    def table_definition(self, columns: Sequence[str] = ()) -> str:
        """What follows the name in CREATE TABLE."""
        return table_definition(lambda query: list(self.execute(query, fetch=True)[1].rows), columns)


Plugin = AdapterPlugin(
    adapter=MariaDBAdapter,  # type: ignore[arg-type]
    credentials=Credentials,
    include_path=str(Path(__file__).with_name("include")),
    project_name="dbt_starloom_mysql",
    dependencies=["mariadb"],
)
