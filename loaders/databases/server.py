"""The connection to a source database, and its failures in words that hold no password."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from loaders.errors import ConnectionLostError, LoadError, SettingError
from loaders.options import SourceOptions

CONNECT_SECONDS = 10
DRIVERS = {"mysql": "mysql+pymysql", "mariadb": "mysql+pymysql", "postgres": "postgresql+psycopg"}
DRIVERS["postgresql"] = DRIVERS["postgres"]
# MySQL's and MariaDB's codes for a server that shut down, killed the query or the connection, or went silent,
# and for a table that was rebuilt under the snapshot.
MYSQL_CONNECTION_LOST = {1053, 1317, 1412, 1927, 2006, 2013, 2055, 4031}


def parse_url(name: str, text: str, folder: Path) -> sa.URL:
    try:
        url = sa.make_url(text)
        if "@" in f"{url.host}{url.database}" and url.get_backend_name() != "sqlite":
            raise ValueError
    except (sa.exc.ArgumentError, ValueError):
        raise SettingError(
            f"sources.{name}.url is not a URL such as mysql://user:password@host/database."
            " In a password, write @ as %40, / as %2F and : as %3A."
        ) from None
    url = url.set(drivername=DRIVERS.get(url.drivername, url.drivername))
    if url.get_backend_name() == "sqlite":
        if not (path := folder / Path(url.database or "").expanduser()).is_file():
            raise LoadError(f"{name}: there is no file {url.database}. Check sources.{name}.url.")
        return url.set(database=f"file:{quote(str(path))}", query={"mode": "ro", "uri": "true"})
    if url.get_backend_name() in ("mysql", "mariadb") and not url.database:
        raise SettingError(f"sources.{name}.url names no database. End it with /NAME.")
    return url


class Server:
    def __init__(self, name: str, options: SourceOptions, folder: Path) -> None:
        self.name = name
        self.url = url = parse_url(name, options.url or "", folder)
        seconds = int(options.timeout.total_seconds())
        try:
            self.is_mysql = url.get_driver_name() == "pymysql"
            self.engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=_limits(url, seconds))
        except (sa.exc.NoSuchModuleError, ImportError) as error:
            raise SettingError(
                f"sources.{name}.url needs a driver for {url.drivername} ({error}). Install it with pip."
            ) from None
        except (sa.exc.ArgumentError, ValueError) as error:
            raise SettingError(f"sources.{name}.url has a faulty option: {self._without_password(error)}") from None
        self.driver_error: type[Exception] = self.engine.dialect.loaded_dbapi.Error
        try:
            self.connection = self.engine.connect()
        except TypeError as error:
            raise SettingError(f"sources.{name}.url has an option that its driver lacks: {error}") from None
        except (sa.exc.SQLAlchemyError, self.driver_error, OSError, ValueError) as error:
            raise LoadError(
                f"{name}: cannot connect to {url.host or url.database}: {self._cause(error)}."
                f" Check the host, port, user, password and database in sources.{name}.url."
            ) from None

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.SQLAlchemyError, self.driver_error, OSError) as error:
            driver_error = getattr(error, "orig", error)
            code = driver_error.args[0] if driver_error.args else None
            if getattr(error, "connection_invalidated", False) or (self.is_mysql and code in MYSQL_CONNECTION_LOST):
                raise ConnectionLostError(
                    f"{self.name}: the connection was lost on every try: {self._cause(error)}."
                    f" If the server is only slow, raise sources.{self.name}.timeout."
                ) from None
            raise LoadError(f"{self.name}: the database answered: {self._cause(error)}.") from None

    def close(self) -> None:
        with suppress(sa.exc.SQLAlchemyError, self.driver_error):
            self.connection.invalidate()

    def _cause(self, error: Exception) -> str:
        error = getattr(error, "orig", None) or error
        said = error.args[-1] if self.is_mysql and error.args else error
        return self._without_password(said).strip().partition("\n")[0].rstrip(".")

    def _without_password(self, said: object) -> str:
        text = str(said)
        for password in filter(None, (self.url.password, self.url.query.get("password"))):
            text = text.replace(str(password), "***").replace(quote(str(password), safe=""), "***")
        return text


def _limits(url: sa.URL, seconds: int) -> dict[str, Any]:
    """Time-outs, in the words of each driver that is tested. Options in the URL win."""
    connect = {"connect_timeout": min(seconds, CONNECT_SECONDS)}
    by_driver: dict[str, dict[str, Any]] = {
        "pymysql": connect | {"read_timeout": seconds, "write_timeout": seconds},
        "psycopg": connect | {"options": f"-c statement_timeout={seconds}s -c timezone=UTC"},
        "pysqlite": {"timeout": seconds},
    }
    limits = {key: value for key, value in by_driver.get(url.get_driver_name(), {}).items() if key not in url.query}
    return limits | ({"charset": "utf8mb4"} if url.get_driver_name() == "pymysql" else {})
