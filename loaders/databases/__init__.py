"""Readers of databases. Each driver is imported only when a source needs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from loaders.catalog import Source
from loaders.databases.connection import SourceConnection
from loaders.databases.reader import DatabaseReader
from loaders.landing.extract import Settings
from loaders.options import SourceOptions


def open_database(source: Source, options: SourceOptions, settings: Settings) -> DatabaseReader:
    if options.is_mysql or options.changes == "binlog":
        from loaders.databases.mysql.connection import MySQLConnection
        from loaders.databases.mysql.reader import MySQLReader

        with _closed_on_failure(mysql := MySQLConnection(source.name, options)):
            return MySQLReader(mysql, source, options, settings)
    from loaders.databases.generic.connection import GenericConnection
    from loaders.databases.generic.reader import GenericReader

    with _closed_on_failure(other := GenericConnection(source.name, options, settings.folder)):
        return GenericReader(other, source, options, settings)


@contextmanager
def _closed_on_failure(server: SourceConnection) -> Iterator[None]:
    try:
        with server.errors():
            yield
    except BaseException:
        server.close()
        raise
