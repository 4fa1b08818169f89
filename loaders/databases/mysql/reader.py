"""MySQL and MariaDB: the session, and what the server says of its tables."""

from loaders.catalog import Source
from loaders.databases.mysql.binlog import Binlog
from loaders.databases.mysql.connection import MySQLConnection
from loaders.databases.mysql.rows import nearest_type
from loaders.databases.mysql.table import TableRead
from loaders.databases.reader import DatabaseReader, SourceColumn, SourceTable
from loaders.landing.extract import Extract, Settings
from loaders.landing.raw_table import RawTable
from loaders.options import SourceOptions


class MySQLReader(DatabaseReader):
    def __init__(self, server: MySQLConnection, source: Source, options: SourceOptions, settings: Settings) -> None:
        self.connection, self.query = server.connection, server.query
        seconds = int(options.timeout.total_seconds())
        # No default of the server may change how a value prints, or how many rows a query gives.
        self.query(
            f"set session sql_mode = '', time_zone = '+00:00', sql_select_limit = {2**64 - 1}, sql_big_selects = 1,"
            f" group_concat_max_len = @@max_allowed_packet div 4 * 3, net_write_timeout = {max(seconds, 600)}"
        )
        self.query("set session transaction isolation level repeatable read")
        self.engines = dict(
            self.query("select table_name, engine from information_schema.tables where table_schema = database()")
        )
        self.found: dict[str, list[SourceColumn]] = {}
        self.binlog = Binlog(server) if options.changes == "binlog" else None
        self.start_again()
        super().__init__(server, source, options, settings)

    def start_again(self) -> None:
        self.query("start transaction with consistent snapshot")
        if self.binlog:
            self.binlog.mark_snapshot()

    def table_names(self) -> list[str]:
        return list(self.engines)

    def columns_of(self, name: str) -> list[SourceColumn]:
        if name not in self.found:
            self.found[name] = [
                SourceColumn(
                    column,
                    native,
                    nearest_type(native, declared, precision, scale),
                    nullable == "YES",
                    charset,
                    "unsigned" in declared,
                )
                for column, native, declared, precision, scale, nullable, charset in self.query(
                    "select column_name, data_type, column_type, numeric_precision, numeric_scale, is_nullable,"
                    f" character_set_name from information_schema.columns where {self._about(name)}"
                    " order by ordinal_position"
                )
            ]
        return self.found[name]

    def indexes(self, name: str) -> dict[str, list[str]]:
        indexes: dict[str, list[str]] = {}
        for index, column in self.query(
            f"select index_name, column_name from information_schema.statistics where {self._about(name)}"
            " order by seq_in_index"
        ):
            indexes.setdefault(index, []).append(column)
        return indexes

    def primary_key(self, name: str) -> list[str]:
        return self.indexes(name).get("PRIMARY", [])

    def _about(self, name: str) -> str:
        return f"table_schema = database() and table_name = {self.connection.escape(name)}"

    def extract(self, layout: SourceTable, raw: RawTable) -> Extract:
        if self.engines[layout.name] != "InnoDB":
            self.has_snapshot = False
        return TableRead(self, layout).extract(raw)
