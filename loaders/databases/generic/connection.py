"""The connection to any database that SQLAlchemy has a driver for."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from loaders.databases.connection import CONNECT_SECONDS, SourceConnection, not_a_url
from loaders.errors import LoadError, SettingError
from loaders.options import SourceOptions

DEFAULT_DRIVERS = dict.fromkeys(("postgres", "postgresql"), "postgresql+psycopg")
"""The driver to use for a URL scheme that names none."""


def parse_url(name: str, text: str, folder: Path) -> sa.URL:
    """Parses and checks the URL of source `name`. A SQLite path is relative to `folder`, and opens read-only."""
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise not_a_url(name) from None
    if url.get_backend_name() == "sqlite":
        path = folder / Path(url.database or "").expanduser()
        if not path.is_file():
            raise LoadError(f"{name}: there is no file {url.database}. Check sources.{name}.url.")
        return url.set(database=f"file:{quote(str(path))}", query={"mode": "ro", "uri": "true"})
    # An @ this far on is the sign of a password with an unescaped @ in it.
    if "@" in f"{url.host}{url.database}":
        raise not_a_url(name)
    return url.set(drivername=DEFAULT_DRIVERS.get(url.drivername, url.drivername))


class GenericConnection(SourceConnection):
    """One SQLAlchemy connection, with no pool."""

    def __init__(self, name: str, options: SourceOptions, folder: Path) -> None:
        url = parse_url(name, options.url or "", folder)
        self.name, self.passwords = name, [url.password or "", *url.normalized_query.get("password", ())]
        self.address = f"{url.host}:{url.port}/{url.database}"
        try:
            timeouts = _timeout_arguments(url, int(options.timeout.total_seconds()))
            engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=timeouts)
        except (sa.exc.NoSuchModuleError, ImportError) as error:
            raise SettingError(
                f"sources.{name}.url needs a driver for {url.drivername} ({error}). Install it with pip."
            ) from None
        except (sa.exc.ArgumentError, ValueError) as error:
            raise SettingError(f"sources.{name}.url has a faulty option: {self.cause(error)}") from None
        self.driver_errors = (sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error, OSError)
        with self.connecting(url.host or url.database):
            self.driver = engine.connect()

    def is_lost(self, error: Exception) -> bool:
        return getattr(error, "connection_invalidated", False)

    def driver_message(self, error: Exception) -> object:
        return getattr(error, "orig", None) or error

    def close(self) -> None:
        with suppress(*self.driver_errors):
            self.driver.invalidate()


def _timeout_arguments(url: sa.URL, seconds: int) -> dict[str, Any]:
    """The connection arguments that set time-outs, for each driver that is tested. Options in the URL win."""
    by_driver: dict[str, dict[str, Any]] = {
        "psycopg": {
            "connect_timeout": min(seconds, CONNECT_SECONDS),
            "options": f"-c statement_timeout={seconds}s -c timezone=UTC",
        },
        "pysqlite": {"timeout": seconds},
    }
    arguments = by_driver.get(url.get_driver_name(), {})
    return {key: value for key, value in arguments.items() if key not in url.query}
