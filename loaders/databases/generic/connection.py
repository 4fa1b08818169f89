"""A connection through SQLAlchemy."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from loaders.databases.connection import CONNECT_SECONDS, SourceConnection, not_a_url
from loaders.errors import LoadError, SettingError
from loaders.options import SourceOptions

DRIVERS = dict.fromkeys(("postgres", "postgresql"), "postgresql+psycopg")


def parse_url(name: str, text: str, folder: Path) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise not_a_url(name) from None
    if url.get_backend_name() == "sqlite":
        if not (path := folder / Path(url.database or "").expanduser()).is_file():
            raise LoadError(f"{name}: there is no file {url.database}. Check sources.{name}.url.")
        return url.set(database=f"file:{quote(str(path))}", query={"mode": "ro", "uri": "true"})
    if "@" in f"{url.host}{url.database}":
        raise not_a_url(name)
    return url.set(drivername=DRIVERS.get(url.drivername, url.drivername))


class GenericConnection(SourceConnection):
    def __init__(self, name: str, options: SourceOptions, folder: Path) -> None:
        url = parse_url(name, options.url or "", folder)
        self.name, self.passwords = name, [url.password or "", *url.normalized_query.get("password", ())]
        self.place = f"{url.host}:{url.port}/{url.database}"
        try:
            limits = _limits(url, int(options.timeout.total_seconds()))
            engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=limits)
        except (sa.exc.NoSuchModuleError, ImportError) as error:
            raise SettingError(
                f"sources.{name}.url needs a driver for {url.drivername} ({error}). Install it with pip."
            ) from None
        except (sa.exc.ArgumentError, ValueError) as error:
            raise SettingError(f"sources.{name}.url has a faulty option: {self.cause(error)}") from None
        self.failures = (sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error, OSError)
        with self.connecting(url.host or url.database):
            self.connection = engine.connect()

    def is_lost(self, error: Exception) -> bool:
        return getattr(error, "connection_invalidated", False)

    def driver_message(self, error: Exception) -> object:
        return getattr(error, "orig", None) or error

    def close(self) -> None:
        with suppress(*self.failures):
            self.connection.invalidate()


def _limits(url: sa.URL, seconds: int) -> dict[str, Any]:
    """Time-outs, in the words of each driver that is tested. Options in the URL win."""
    by_driver: dict[str, dict[str, Any]] = {
        "psycopg": {
            "connect_timeout": min(seconds, CONNECT_SECONDS),
            "options": f"-c statement_timeout={seconds}s -c timezone=UTC",
        },
        "pysqlite": {"timeout": seconds},
    }
    return {key: value for key, value in by_driver.get(url.get_driver_name(), {}).items() if key not in url.query}
