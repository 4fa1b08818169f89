"""What a MySQL server says of its tables, read from information_schema, and of what a query may do."""

from functools import cached_property

import pymysql

from loaders.databases.mysql.connection import MySQLConnection
from loaders.databases.mysql.rows import nearest_type
from loaders.databases.source_table import SourceColumn

INTEGER_BITS = {"tinyint": 8, "smallint": 16, "mediumint": 24, "int": 32, "bigint": 64}
NO_SUCH_FUNCTION = (1305, 1370)
"""MySQL's error codes for a function that does not exist. A user who may run no stored function gets the second."""


class Schema:
    """The tables of the connection's database, with their engines, columns and indexes."""

    def __init__(self, connection: MySQLConnection) -> None:
        self.connection = connection
        self.engines: dict[str, str | None] = dict(
            connection.query("select table_name, engine from information_schema.tables where table_schema = database()")
        )
        """The storage engine of each table. A view has none."""
        self._columns: dict[str, list[SourceColumn]] = {}

    @cached_property
    def has_md5(self) -> bool:
        """Whether the server has MD5(), which MySQL moved to an optional component in 9.6."""
        try:
            return bool(self.connection.query("select md5('')"))
        except pymysql.Error as error:
            if error.args[0] not in NO_SUCH_FUNCTION:
                raise
            return False

    @cached_property
    def seconds_per_query(self) -> float | None:
        """The time limit that the host has set for a query, if any. MySQL's is in milliseconds."""
        limits = dict(
            self.connection.query("show variables where variable_name in ('max_execution_time', 'max_statement_time')")
        )
        return float(limits.get("max_statement_time", 0)) or float(limits.get("max_execution_time", 0)) / 1000 or None

    def is_innodb(self, table: str) -> bool:
        """Whether the table is InnoDB, the one engine that is trusted to read from a snapshot and block no write."""
        return self.engines[table] == "InnoDB"

    def columns(self, table: str) -> list[SourceColumn]:
        """The table's columns, in order. The server is asked only once."""
        if table not in self._columns:
            rows = self.connection.query(
                "select column_name, data_type, column_type, numeric_precision, numeric_scale, is_nullable,"
                f" character_set_name from information_schema.columns where {self._is_table_sql(table)}"
                " order by ordinal_position"
            )
            self._columns[table] = [
                SourceColumn(
                    name,
                    native_type,
                    nearest_type(native_type, declaration, precision, scale),
                    nullable=is_nullable == "YES",
                    charset=charset,
                    unsigned="unsigned" in declaration,
                )
                for name, native_type, declaration, precision, scale, is_nullable, charset in rows
            ]
        return self._columns[table]

    def indexes(self, table: str) -> dict[str, list[str]]:
        """The columns of each of the table's indexes, in order, by index name. The primary key is PRIMARY."""
        indexes: dict[str, list[str]] = {}
        for index, column in self.connection.query(
            f"select index_name, column_name from information_schema.statistics where {self._is_table_sql(table)}"
            " order by seq_in_index"
        ):
            indexes.setdefault(index, []).append(column)
        return indexes

    def _is_table_sql(self, table: str) -> str:
        """A condition for one table's rows of information_schema."""
        return f"table_schema = database() and table_name = {self.connection.driver.escape(table)}"
