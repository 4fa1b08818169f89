"""The connection to any database that SQLAlchemy has a driver for."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from loaders.databases.connection import SourceConnection
from loaders.errors import LoadError, SettingError
from loaders.options import SourceOptions
from loaders.urls import NO_ENCRYPTION, Url, must_require_tls

PSYCOPG_PREAMBLE = re.compile(r"^(connection failed: )?connection to server at .+?, port \d+ failed: (FATAL: +)?")
"""Matches where psycopg says twice more that the connection failed, before it says why."""


def sqlalchemy_url(name: str, url: Url, folder: Path) -> sa.URL:
    """The URL of source `name` for SQLAlchemy. A SQLite path is relative to `folder`, and opens read-only."""
    if url.kind == "sqlite":
        path = folder / Path(url.database).expanduser()
        if not path.is_file():
            raise LoadError("missing_sqlite_file", source=name, file=url.database)
        return sa.URL.create(url.scheme, database=f"file:{quote(str(path))}", query={"mode": "ro", "uri": "true"})
    scheme = f"postgresql+{url.driver or 'psycopg'}" if url.kind == "postgresql" else url.scheme
    query = "sslmode=require&" if scheme.startswith("postgresql+psycopg") and must_require_tls(url) else ""
    parts = (url.user or None, url.password or None, url.host or None, url.port, url.database or None)
    return sa.URL.create(scheme, *parts).update_query_string(query + url.query)


class GenericConnection(SourceConnection):
    """One SQLAlchemy connection, with no pool."""

    def __init__(self, name: str, options: SourceOptions, folder: Path) -> None:
        super().__init__(name, options)
        url = sqlalchemy_url(name, self.url, folder)
        self.address = f"{url.host}:{url.port}/{url.database}"
        try:
            engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=self._timeouts(url))
        except (sa.exc.NoSuchModuleError, ImportError) as error:
            raise SettingError("missing_driver", source=name, scheme=url.drivername, answer=error) from None
        except (sa.exc.ArgumentError, ValueError) as error:
            raise SettingError("faulty_url_option", source=name, answer=self.cause(error)) from None
        self.driver_errors = (sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error, OSError)
        with self.connecting():
            self.driver = engine.connect()
            # Each of MySQL's other drivers has its own options for TLS, so the server is asked what came of them.
            must_ask = self.url.kind == "mysql" and must_require_tls(self.url)
            if must_ask and not self.driver.exec_driver_sql("show status like 'Ssl_cipher'").one()[1]:
                self.close()
                raise LoadError("source_offers_no_tls", source=name, option=NO_ENCRYPTION["mysql"])
            self.driver.rollback()

    def is_lost(self, error: Exception) -> bool:
        return getattr(error, "connection_invalidated", False)

    def driver_message(self, error: Exception) -> object:
        return PSYCOPG_PREAMBLE.sub("", str(getattr(error, "orig", None) or error))

    def close(self) -> None:
        with suppress(*self.driver_errors):
            self.driver.invalidate()

    def _timeouts(self, url: sa.URL) -> dict[str, Any]:
        """The connection arguments that set time-outs, for each driver that is tested. Options in the URL win."""
        session = f"-c statement_timeout={self.seconds}s -c timezone=UTC"
        by_driver: dict[str, dict[str, Any]] = {
            "psycopg": {"connect_timeout": self.connect_seconds, "options": session},
            "pysqlite": {"timeout": self.seconds},
        }
        return {key: value for key, value in by_driver.get(url.get_driver_name(), {}).items() if key not in url.query}
