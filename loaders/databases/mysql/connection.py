"""A connection to MySQL or MariaDB. It does without SQLAlchemy, whose import would be a fifth of a small load."""

import re
import ssl
from contextlib import suppress
from typing import Any

import pymysql
from pydantic import TypeAdapter

from loaders.databases.connection import SourceConnection
from loaders.databases.mysql import DIALECT
from loaders.errors import SettingError
from loaders.messages import Message
from loaders.options import SourceOptions
from loaders.urls import Url, must_require_tls


class DriverConnection(pymysql.Connection):
    """A PyMySQL connection that opens faster, and that can be closed twice or after it broke."""

    _read_timeout: float | None

    def connect(self, sock: Any = None) -> None:
        """Waits for the server's greeting only as long as for the connection. PyMySQL would wait as for a query."""
        for_queries, self._read_timeout = self._read_timeout, self.connect_timeout
        super().connect(sock)
        self._read_timeout = for_queries

    def _create_ssl_ctx(self, options: Any) -> ssl.SSLContext:
        """Makes the TLS context, without loading the system's CAs if there are no TLS options.

        No certificate is checked then, and PyMySQL would still spend 30 ms on them.
        """
        if options:
            return super()._create_ssl_ctx(options)  # type: ignore[misc,no-any-return]
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context

    def close(self) -> None:
        with suppress(pymysql.Error):
            super().close()


class MySQLConnection(SourceConnection):
    """The connection to a MySQL or MariaDB source, through PyMySQL."""

    driver_errors = (pymysql.Error, OSError)

    def __init__(self, name: str, options: SourceOptions) -> None:
        super().__init__(name, options)
        if not self.url.database:
            raise SettingError("url_without_database", source=name)
        timeouts = dict.fromkeys(("read_timeout", "write_timeout"), self.seconds)
        timeouts["connect_timeout"] = self.connect_seconds
        try:
            self.arguments = timeouts | driver_arguments(self.url) | {"charset": "utf8mb4"}
        except ValueError as error:
            raise SettingError("faulty_url_option", source=name, answer=error) from None
        self.address = "{host}:{port}/{database}".format_map(self.arguments)
        with self.connecting():
            self.driver = self.connect()

    def connect(self) -> DriverConnection:
        """Opens a new PyMySQL connection to the source. The binlog stream needs two of its own."""
        # The password goes as UTF-8, as the server's own clients send it. PyMySQL would encode it as Latin-1.
        return DriverConnection(**self.arguments | {"password": self.arguments["password"].encode()})

    def query(self, statement: str) -> list[Any]:
        with self.driver.cursor() as cursor:
            cursor.execute(statement)
            return list(cursor.fetchall())

    def is_lost(self, error: Exception) -> bool:
        return bool(error.args) and error.args[0] in DIALECT.connection_lost

    def advice(self, error: Exception) -> Message | None:
        if limit := DIALECT.time_limits.get(error.args[0] if error.args else 0):
            return Message("query_time_limit", limit=limit)
        cause = getattr(error, "original_exception", None)
        if isinstance(cause, ssl.SSLError) and re.search(DIALECT.old_tls, cause.reason or ""):
            return Message("outdated_tls", source=self.name)
        return super().advice(error)

    def driver_message(self, error: Exception) -> object:
        return error.args[-1] if error.args else error

    def close(self) -> None:
        self.driver.close()


def driver_arguments(url: Url) -> dict[str, Any]:
    """PyMySQL's connection arguments for a URL. Raises ValueError for an option whose value has the wrong type."""
    options = {key: _typed_option(key, value) for key, value in url.options.items()}
    tls_keys = DIALECT.tls_options | (DIALECT.tls_options_with_a_ca if "ssl_ca" in options else {})
    if tls := {tls_key: options.pop(url_key) for url_key, tls_key in tls_keys.items() if url_key in options}:
        options["ssl"] = tls | {"password": options.pop("ssl_key_password", None)}
    elif must_require_tls(url):
        # Any `ssl` argument makes TLS a must. With no CA, nothing is checked.
        options.setdefault("ssl", {"check_hostname": True})
    address = {"host": url.host.lower() or None, "port": url.port, "database": url.database}
    return address | {"user": url.user, "password": url.password} | options


def _typed_option(key: str, value: str) -> object:
    """The value of one of the URL's options, in the type that PyMySQL expects."""
    try:
        if re.fullmatch(DIALECT.integer_option, key):
            return TypeAdapter(int).validate_python(value)
        if re.fullmatch(DIALECT.boolean_option, key):
            return TypeAdapter(bool).validate_python(value)
    except ValueError:
        raise ValueError(f"{key}={value}") from None
    return value
