"""A connection to MySQL or MariaDB. It does without SQLAlchemy, whose import would be a fifth of a small load."""

import re
import ssl
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import pymysql
from pydantic import TypeAdapter

from loaders.databases.connection import CONNECT_SECONDS, SourceConnection, not_a_url
from loaders.errors import SettingError
from loaders.options import SourceOptions

# The server shut down, killed the query or the connection, or went silent; or a table was rebuilt under the snapshot.
CONNECTION_LOST = {1053, 1317, 1412, 1927, 2006, 2013, 2055, 4031}
NUMBER_OPTION = re.compile(r"\w+_timeout|client_flag")
SWITCH_OPTION = re.compile(r"ssl_(check_hostname|verify_\w+|disabled)|compress|local_infile|use_unicode")
# As PyMySQL's `ssl` argument names them. Given so, a CA means that the certificate and its name are checked.
TLS_OPTIONS = {f"ssl_{name}": name for name in ("ca", "capath", "cert", "key", "cipher", "check_hostname")}
TLS_WITH_A_CA = {"ssl_verify_identity": "check_hostname", "ssl_verify_cert": "verify_mode"}


class Connection(pymysql.Connection):
    def _create_ssl_ctx(self, options: Any) -> ssl.SSLContext:
        """With no options no certificate is checked, and PyMySQL would still spend 30 ms on the system's CAs."""
        if options:
            return super()._create_ssl_ctx(options)  # type: ignore[misc,no-any-return]
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context

    def close(self) -> None:
        with suppress(pymysql.Error):
            super().close()


class MySQLConnection(SourceConnection):
    failures = (pymysql.Error, OSError)

    def __init__(self, name: str, options: SourceOptions) -> None:
        if not options.is_mysql:
            raise SettingError(f"sources.{name}: changes: binlog works with MySQL and MariaDB only.")
        seconds = int(options.timeout.total_seconds())
        limits = {"connect_timeout": min(seconds, CONNECT_SECONDS), "read_timeout": seconds, "write_timeout": seconds}
        self.arguments = limits | _arguments(name, options.url or "") | {"charset": "utf8mb4"}
        self.name, self.passwords = name, [self.arguments["password"]]
        self.place = "{host}:{port}/{database}".format_map(self.arguments)
        with self.connecting(self.arguments["host"] or self.arguments["database"]):
            self.connection = self.connect()

    def connect(self) -> Connection:
        # PyMySQL would encode the password as Latin-1, where the server's own clients send UTF-8.
        return Connection(**self.arguments | {"password": self.arguments["password"].encode()})

    def query(self, statement: str) -> list[Any]:
        with self.connection.cursor() as cursor:
            cursor.execute(statement)
            return list(cursor.fetchall())

    def is_lost(self, error: Exception) -> bool:
        return bool(error.args) and error.args[0] in CONNECTION_LOST

    def driver_message(self, error: Exception) -> object:
        return error.args[-1] if error.args else error

    def close(self) -> None:
        self.connection.close()


def _arguments(name: str, text: str) -> dict[str, Any]:
    # As in any SQLAlchemy URL, a password ends only at the @, and # is a character like another.
    text = re.sub("(?<=://)[^:/]*(:[^@]*)?(?=@)", lambda login: quote(login[0], safe=":%"), text, count=1)
    try:
        url = urlsplit(text, allow_fragments=False)
        address = {"host": url.hostname, "port": url.port, "database": unquote(url.path[1:])}
    except ValueError:
        raise not_a_url(name) from None
    if (url.netloc + url.path).count("@") > 1:
        raise not_a_url(name)
    if not address["database"]:
        raise SettingError(f"sources.{name}.url names no database. End it with /NAME.")

    options: dict[str, Any] = dict(parse_qsl(url.query))
    for key, value in options.items():
        kind = int if NUMBER_OPTION.fullmatch(key) else bool if SWITCH_OPTION.fullmatch(key) else None
        try:
            options[key] = TypeAdapter(kind).validate_python(value) if kind else value
        except ValueError:
            raise SettingError(f"sources.{name}.url has a faulty option: {key}={value}.") from None
    names = TLS_OPTIONS | (TLS_WITH_A_CA if "ssl_ca" in options else {})
    if tls := {names[key]: options.pop(key) for key in names if key in options}:
        options["ssl"] = tls | {"password": options.pop("ssl_key_password", None)}
    return address | {"user": unquote(url.username or ""), "password": unquote(url.password or "")} | options
