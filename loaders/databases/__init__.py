"""Readers of databases. Each driver is imported only when a source needs it."""

from loaders.catalog import Source
from loaders.databases.connection import is_for_pymysql, source_url
from loaders.databases.reader import DatabaseReader
from loaders.landing.extract import Settings
from loaders.options import SourceOptions


def open_database(source: Source, options: SourceOptions, settings: Settings) -> DatabaseReader:
    """Connects to a source database, and returns the reader for its kind."""
    if is_for_pymysql(source_url(source.name, options)):
        from loaders.databases.mysql.connection import MySQLConnection
        from loaders.databases.mysql.reader import MySQLReader

        return MySQLReader(MySQLConnection(source.name, options), source, options, settings)

    from loaders.databases.generic.connection import GenericConnection
    from loaders.databases.generic.reader import GenericReader

    connection = GenericConnection(source.name, options, settings.folder)
    if connection.driver.dialect.driver == "psycopg":
        from loaders.databases.generic.postgres import PostgresReader

        return PostgresReader(connection, source, options, settings)
    return GenericReader(connection, source, options, settings)
