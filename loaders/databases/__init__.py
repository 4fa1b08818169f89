"""Readers of databases. Each driver is imported only when a source needs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from loaders.catalog import Source
from loaders.databases.connection import SourceConnection, is_for_pymysql, source_url
from loaders.databases.reader import DatabaseReader
from loaders.landing.extract import Settings
from loaders.options import SourceOptions


def open_database(source: Source, options: SourceOptions, settings: Settings) -> DatabaseReader:
    """Connects to a source database, and returns the reader for its kind."""
    if is_for_pymysql(source_url(source.name, options)):
        from loaders.databases.mysql.connection import MySQLConnection
        from loaders.databases.mysql.reader import MySQLReader

        mysql_connection = MySQLConnection(source.name, options)
        with _closed_on_failure(mysql_connection):
            return MySQLReader(mysql_connection, source, options, settings)

    from loaders.databases.generic.connection import GenericConnection
    from loaders.databases.generic.reader import GenericReader

    generic_connection = GenericConnection(source.name, options, settings.folder)
    with _closed_on_failure(generic_connection):
        if generic_connection.driver.dialect.driver == "psycopg":
            from loaders.databases.generic.postgres import PostgresReader

            return PostgresReader(generic_connection, source, options, settings)
        return GenericReader(generic_connection, source, options, settings)


@contextmanager
def _closed_on_failure(connection: SourceConnection) -> Iterator[None]:
    """Closes the connection if its reader cannot be set up. Otherwise the reader owns it."""
    try:
        with connection.errors():
            yield
    except BaseException:
        connection.close()
        raise
