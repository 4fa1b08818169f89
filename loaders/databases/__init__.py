"""Readers of databases."""

from loaders.catalog import Source
from loaders.databases.generic import GenericReader
from loaders.databases.layout import DatabaseReader
from loaders.databases.mysql import MySQLReader
from loaders.databases.server import Server
from loaders.options import SourceOptions
from loaders.reader import Settings


def open_database(source: Source, options: SourceOptions, settings: Settings) -> DatabaseReader:
    server = Server(source.name, options, settings.folder)
    try:
        with server.errors():
            return (MySQLReader if server.is_mysql else GenericReader)(server, source, options, settings)
    except BaseException:
        server.close()
        raise
