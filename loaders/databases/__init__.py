"""Readers of databases. Each driver is imported only when a source needs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from loaders.catalog import Source
from loaders.databases.layout import DatabaseReader
from loaders.databases.server import Server
from loaders.options import SourceOptions
from loaders.reader import Settings


def open_database(source: Source, options: SourceOptions, settings: Settings) -> DatabaseReader:
    if options.is_mysql or options.changes == "binlog":
        from loaders.databases.mysql import MySQLReader
        from loaders.databases.mysql_server import MySQLServer

        with _closed_on_failure(mysql := MySQLServer(source.name, options)):
            return MySQLReader(mysql, source, options, settings)
    from loaders.databases.generic import GenericReader
    from loaders.databases.generic_server import GenericServer

    with _closed_on_failure(other := GenericServer(source.name, options, settings.folder)):
        return GenericReader(other, source, options, settings)


@contextmanager
def _closed_on_failure(server: Server) -> Iterator[None]:
    try:
        with server.errors():
            yield
    except BaseException:
        server.close()
        raise
