"""The binary log says which rows to read again. No value is ever taken from it.

So it needs no column names, and whatever it cannot express, or we cannot decode, only costs a checksum pass.
"""

import json
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import pymysql

from loaders.databases.mysql.binlog_events import Window, read_window
from loaders.databases.mysql.connection import MySQLConnection
from loaders.databases.mysql.rows import quoted
from loaders.databases.reader import SourceColumn
from loaders.errors import LoadError

ACCESS_DENIED, SYNTAX_ERROR = (1045, 1227), 1064
INTEGER_BITS = {"tinyint": 8, "smallint": 16, "mediumint": 24, "int": 32, "bigint": 64}
# Decoding costs about as much for a few bytes of log as a checksum does for a row.
DECODED_FROM_ROWS = 20_000
LOG_BYTES_PER_ROW, LOG_BYTES_ANYWAY = 4, 2**19


class Position(NamedTuple):
    file: str
    offset: int


@dataclass(frozen=True)
class BinlogTable:
    name: str
    columns: list[SourceColumn]
    key_place: int | None
    """Which column is the integer that leads its primary key, if one is."""
    rows: int
    is_view: bool


def log_status(server: MySQLConnection) -> list[Any]:
    try:
        return server.query("show master status")
    except pymysql.ProgrammingError as error:
        if error.args[0] != SYNTAX_ERROR:
            raise
        return server.query("show binary log status")  # Its name from MySQL 8.4.


class Binlog:
    def __init__(self, server: MySQLConnection) -> None:
        self.server, self.query = server, server.query
        [(is_on, self.schema, account, number)] = self.query("select @@log_bin, schema(), current_user(), @@server_id")
        self.origin = f"{server.place} {number}"
        user, _, host = account.rpartition("@")
        self.grant = LoadError(
            f"{server.name}: changes: binlog needs two more privileges. As an administrator, run:\n"
            f"GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO '{user}'@'{host}';"
        )
        if not is_on:
            raise LoadError(
                f"{server.name}: the server's binary log is off. Put log_bin, server_id=1 and binlog_format=ROW under"
                " [mysqld] and restart it, or remove changes: binlog."
            )
        self.has_read = False

    def mark_snapshot(self) -> None:
        """Called as a snapshot starts. Its position is always at the end of a transaction."""
        status = dict(self.query("show global status where variable_name in ('Uptime', 'Com_reset')"))
        [(now,)] = self.query("select unix_timestamp()")
        self.life = {"started": now - int(status["Uptime"]), "resets": status["Com_reset"]}
        try:
            file, offset, only, never, *_ = log_status(self.server)[0]
            self.files = {name: size for name, size, *_ in self.query("show binary logs")}
        except pymysql.OperationalError as error:
            raise (self.grant if error.args[0] in ACCESS_DENIED else error) from None
        if (only and self.schema not in only.split(",")) or self.schema in never.split(","):
            raise LoadError(f"{self.server.name}: binlog_do_db or binlog_ignore_db keeps {self.schema} out of the log.")
        exact = dict(self.query("show status like 'binlog\\_snapshot\\_%'"))
        self.is_exact = bool(exact.get("Binlog_snapshot_file"))
        self.end = Position(file, offset)
        if self.is_exact:
            self.end = Position(exact["Binlog_snapshot_file"], int(exact["Binlog_snapshot_position"]))
        self.windows: dict[Position, Window | None] = {}

    def bookmark(self, signature: str, previous: dict[str, Any]) -> str:
        """MariaDB tells which position a snapshot holds. MySQL's position can be ahead of it by a few commits, so
        there each stretch of the log is read in two loads."""
        last = self._if_ours(signature, previous)
        if not last and not self.has_read:
            # Nothing is to be read yet, but a missing grant should show now.
            self._read(self.end)
        start = self.end if self.is_exact else last and last["end"]
        return json.dumps({"of": f"{self.origin} {signature}", "start": start, "end": self.end} | self.life)

    def changed_keys(self, table: BinlogTable, signature: str, previous: dict[str, Any]) -> set[int] | None:
        """Values of the table's leading key column. None if only a checksum pass can tell."""
        if not (last := self._if_ours(signature, previous)) or not last["start"]:
            return None
        if (start := Position(*last["start"])) == self.end:
            return set()
        if start not in self.windows:
            backlog = self._bytes_since(start)
            if backlog is None or backlog > max(LOG_BYTES_ANYWAY, LOG_BYTES_PER_ROW * table.rows):
                return None
            self.windows[start] = self._read(start)
        if not (window := self.windows[start]):
            return None
        if (table.is_view and window.events) or (window.changes_rows and self._cascades(table.name)):
            return None
        if not (events := window.events.get((self.schema.casefold(), table.name.casefold()))):
            return set()
        if table.key_place is None or table.rows < DECODED_FROM_ROWS:
            return None
        keys = window.keys(events, table.key_place, len(table.columns))
        key = table.columns[table.key_place]
        # Without row metadata, the log does not say that a number is unsigned.
        return {each % 2 ** INTEGER_BITS[key.native_type] for each in keys} if keys and key.unsigned else keys

    def _if_ours(self, signature: str, last: dict[str, Any]) -> dict[str, Any] | None:
        """After a crash, a restore or RESET MASTER, the same file and offset can be a place in another history."""
        if last.get("of") != f"{self.origin} {signature}" or last["resets"] != self.life["resets"]:
            return None
        # The two clocks are read a moment apart.
        return last if abs(last["started"] - self.life["started"]) <= 1 else None

    def _bytes_since(self, start: Position) -> int | None:
        """None if the log no longer reaches back there. Files are in the server's order, not that of their names."""
        names = list(self.files)
        if start.file not in names or self.end.file not in names or start.offset > self.files[start.file]:
            return None
        between = names[names.index(start.file) : names.index(self.end.file)]
        size = sum(self.files[name] for name in between) + self.end.offset - start.offset
        return size if size > 0 else None

    def _read(self, start: Position) -> Window | None:
        self.has_read = True
        try:
            return read_window(self.server, start, self.end, list(self.files))
        except pymysql.OperationalError as error:
            if error.args[0] in ACCESS_DENIED:
                raise self.grant from None
            return None

    def _cascades(self, name: str) -> bool:
        """What a foreign key does to a table's rows is not in the log."""
        definition = self.query(f"show create table {quoted(name)}")[0][1]
        return bool(re.search("ON (DELETE|UPDATE) (CASCADE|SET)", definition))
