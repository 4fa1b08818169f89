"""What a MySQL server says of its tables, read from information_schema, and of what a query may do."""

from functools import cache, cached_property
from typing import Any

import pymysql
from more_itertools import map_reduce

from loaders.databases.mysql import DIALECT, QUERIES
from loaders.databases.mysql.connection import MySQLConnection
from loaders.databases.mysql.rows import nearest_type
from loaders.databases.source_table import SourceColumn


class Schema:
    """The tables of the connection's database, with their engines, columns and indexes."""

    def __init__(self, connection: MySQLConnection) -> None:
        self.connection = connection
        self.engines: dict[str, str | None] = dict(connection.query(QUERIES["engines"]))
        """The storage engine of each table. A view has none."""
        self.columns = cache(self._read_columns)
        """A table's columns, in order. The server is asked only once."""

    @cached_property
    def has_md5(self) -> bool:
        """Whether the server has MD5(), which MySQL moved to an optional component in 9.6."""
        try:
            return bool(self.connection.query("select md5('')"))
        except pymysql.Error as error:
            if error.args[0] not in DIALECT.no_such_function:
                raise
            return False

    @cached_property
    def seconds_per_query(self) -> float | None:
        """The time limit that the host has set for a query, if any. MySQL's is in milliseconds."""
        limits = dict(self.connection.query(QUERIES["time_limits"]))
        return float(limits.get("max_statement_time", 0)) or float(limits.get("max_execution_time", 0)) / 1000 or None

    def is_innodb(self, table: str) -> bool:
        """Whether the table is InnoDB, the one engine that is trusted to read from a snapshot and block no write."""
        return self.engines[table] == "InnoDB"

    def _read_columns(self, table: str) -> list[SourceColumn]:
        columns = []
        for name, native, declaration, precision, scale, nullable, charset in self._ask("columns", table):
            our_type = nearest_type(native, declaration, precision, scale)
            columns.append(SourceColumn(name, native, our_type, bool(nullable), charset, "unsigned" in declaration))
        return columns

    def indexes(self, table: str) -> dict[str, list[str]]:
        """The columns of each of the table's indexes, in order, by index name. The primary key is PRIMARY."""
        return map_reduce(self._ask("indexes", table), lambda row: row[0], lambda row: row[1])

    def _ask(self, query: str, table: str) -> list[Any]:
        return self.connection.query(QUERIES[query].format(table=self.connection.driver.escape(table)))
