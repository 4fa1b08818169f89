"""Finds in the binary log the keys of the rows to read again. No value is ever taken from the log.

So it needs no column names, and whatever the log cannot express, or we cannot decode, only costs a checksum pass.
"""

import json
import re
from typing import Any, NamedTuple

import pymysql

from loaders.databases.mysql import DIALECT, QUERIES
from loaders.databases.mysql.binlog_events import Window, decode_keys, read_window
from loaders.databases.mysql.connection import MySQLConnection
from loaders.databases.mysql.rows import quoted
from loaders.databases.mysql.schema import Schema
from loaders.databases.source_table import SourceColumn
from loaders.errors import LoadError
from loaders.landing.raw_table import RawTable

# The limits past which a checksum pass is the cheaper way. Decoding a few bytes of log costs about as much as the
# checksum of a row.
DECODED_FROM_ROWS = 20_000
"""The size from which a table's row events are decoded. A smaller table that has any gets a checksum pass."""
LOG_BYTES_PER_ROW = 4
"""How long a backlog is read, for each row of the table."""
LOG_BYTES_ANYWAY = 2**19
"""How long a backlog is read, however small the table is."""


class Position(NamedTuple):
    """A place in the binary log."""

    file: str
    offset: int


def log_status(connection: MySQLConnection) -> list[Any]:
    """The result of SHOW MASTER STATUS: the log's last file and offset, and the databases it keeps and ignores."""
    try:
        return connection.query("show master status")
    except pymysql.ProgrammingError as error:
        if error.args[0] != DIALECT.syntax_error:
            raise
        return connection.query("show binary log status")  # The statement's name from MySQL 8.4.


class Binlog:
    """One source's binary log, up to the current snapshot. `mark_snapshot` must be called before anything else."""

    def __init__(self, connection: MySQLConnection, schema: Schema) -> None:
        self.connection, self.query, self.schema = connection, connection.query, schema
        [(is_on, self.database, self.account, server_id)] = self.query(QUERIES["binlog_settings"])
        if not is_on:
            raise LoadError("binlog_off", source=connection.name)
        self.server_identity = f"{connection.address} {server_id}"
        self.has_read = False

    def mark_snapshot(self) -> None:
        """Notes where the log stands as a snapshot starts. That position, `end`, is always the end of a transaction."""
        self.server_epoch = self._read_server_epoch()
        try:
            file, offset, kept, ignored, *_ = log_status(self.connection)[0]
            self.file_sizes = {name: size for name, size, *_ in self.query("show binary logs")}
        except pymysql.OperationalError as error:
            raise (self._missing_grant_error() if error.args[0] in DIALECT.access_denied else error) from None
        if (kept and self.database not in kept.split(",")) or self.database in ignored.split(","):
            raise LoadError("binlog_skips_database", source=self.connection.name, database=self.database)
        snapshot = dict(self.query("show status like 'binlog\\_snapshot\\_%'"))
        self.end_is_exact = bool(snapshot.get("Binlog_snapshot_file"))
        self.end = Position(file, offset)
        if self.end_is_exact:
            self.end = Position(snapshot["Binlog_snapshot_file"], int(snapshot["Binlog_snapshot_position"]))
        self.windows: dict[Position, Window | None] = {}
        """The windows that have been read up to `end`, by their start. Tables with the same start share one."""

    def bookmark(self, signature: str, raw: RawTable) -> str:
        """A table's new bookmark, as JSON. Its `start` is the position that the next load reads the log from.

        MariaDB tells which position a snapshot holds. MySQL's position can be ahead of the snapshot by a few commits,
        so there `start` is the previous load's `end`, and each stretch of the log is read in two loads.
        """
        previous = self._resumable_bookmark(signature, raw)
        if not previous and not self.has_read:
            # Nothing is to be read yet, but a missing grant should show now.
            self._read(self.end)
        start = self.end if self.end_is_exact else previous.get("end")
        return json.dumps(
            {"of": f"{self.server_identity} {signature}", "start": start, "end": self.end} | self.server_epoch
        )

    def changed_keys(self, table: str, key: SourceColumn | None, signature: str, raw: RawTable) -> set[int] | None:
        """The values of `key`, the integer that leads the primary key, in the rows that changed since raw's bookmark.

        Returns None if only a checksum pass can tell.
        """
        if not (position := self._resumable_bookmark(signature, raw).get("start")):
            return None
        start = Position(*position)
        if start == self.end:
            return set()
        window = self._window_from(start, raw.count())
        if not window or self._may_have_changed_unlogged(table, window):
            return None
        events = window.events.get((self.database.casefold(), table.casefold()))
        if not events:
            return set()
        if not key or raw.count() < DECODED_FROM_ROWS:
            return None
        columns = self.schema.columns(table)
        keys = decode_keys(events, columns.index(key), len(columns))
        if keys and key.unsigned:
            # Large keys are decoded as negative. Without row metadata, the log does not say that a number is unsigned.
            return {value % 2 ** DIALECT.integer_bits[key.native_type] for value in keys}
        return keys

    def _read_server_epoch(self) -> dict[str, Any]:
        """When the server started, and how many RESET statements it has run since. Bookmarks store both."""
        status = dict(self.query("show global status where variable_name in ('Uptime', 'Com_reset')"))
        [(now,)] = self.query("select unix_timestamp()")
        return {"started": now - int(status["Uptime"]), "resets": status["Com_reset"]}

    def _resumable_bookmark(self, signature: str, raw: RawTable) -> dict[str, Any]:
        """Raw's bookmark if it is for this query on this server, with no restart or reset since. Else it is empty.

        After a crash, a restore or RESET MASTER, the same file and offset can be a place in another history.
        """
        bookmark, epoch = raw.bookmark_fields, self.server_epoch
        if bookmark.get("of") != f"{self.server_identity} {signature}" or bookmark["resets"] != epoch["resets"]:
            return {}
        # The start may be off by a second, since the uptime and the clock are read a moment apart.
        return bookmark if abs(bookmark["started"] - epoch["started"]) <= 1 else {}

    def _window_from(self, start: Position, row_count: int) -> Window | None:
        """The log from `start` to the snapshot, or None if it is gone, unusable, or too long for that many rows."""
        if start not in self.windows:
            backlog = self._bytes_since(start)
            if backlog is None or backlog > max(LOG_BYTES_ANYWAY, LOG_BYTES_PER_ROW * row_count):
                return None
            self.windows[start] = self._read(start)
        return self.windows[start]

    def _bytes_since(self, start: Position) -> int | None:
        """The size of the log from `start` to the snapshot, or None if the log no longer reaches back there."""
        # The files are in the server's order, which is not always that of their names.
        files, sizes = list(self.file_sizes), self.file_sizes
        if start.file not in files or self.end.file not in files or start.offset > sizes[start.file]:
            return None
        between = files[files.index(start.file) : files.index(self.end.file)]
        size = sum(sizes[file] for file in between) + self.end.offset - start.offset
        return size if size > 0 else None

    def _read(self, start: Position) -> Window | None:
        """Streams the log from `start` to the snapshot. A missing grant is an error, and other failures give None."""
        self.has_read = True
        try:
            return read_window(self.connection, start, self.end, list(self.file_sizes))
        except pymysql.OperationalError as error:
            if error.args[0] in DIALECT.access_denied:
                raise self._missing_grant_error() from None
            return None

    def _may_have_changed_unlogged(self, table: str, window: Window) -> bool:
        """Whether the events of other tables may have changed this one's rows.

        A view has no events of its own, and what a foreign key does to a table's rows is not in the log.
        """
        if window.events and not self.schema.engines[table]:
            return True
        if not window.has_updates_or_deletes:
            return False
        definition = self.query(f"show create table {quoted(table)}")[0][1]
        return bool(re.search("ON (DELETE|UPDATE) (CASCADE|SET)", definition))

    def _missing_grant_error(self) -> LoadError:
        user, _, host = self.account.rpartition("@")
        return LoadError("binlog_needs_grants", source=self.connection.name, user=user, host=host)
