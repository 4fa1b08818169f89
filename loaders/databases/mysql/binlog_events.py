"""Reads one stretch of the binary log through mysql-replication."""

import logging
import re
import secrets
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any

import pymysql

from loaders.databases.mysql.connection import MySQLConnection

# The types of events that change no row by themselves: stop, rotate, format, commit, table map, heartbeats,
# comments, and the transaction ids of MySQL and of MariaDB. Any other that is not a plain row event could.
HARMLESS = {3, 4, 15, 16, 19, 27, 41, 29, 33, 34, 35, 42, 160, 161, 162, 163, 164}
HARMLESS_STATEMENT = re.compile(r"BEGIN|COMMIT|SAVEPOINT \S+")

logging.getLogger("pymysqlreplication").disabled = True


@dataclass
class Window:
    events: dict[tuple[str, str], list[Any]] = field(default_factory=lambda: defaultdict(list))
    """Row events, not yet decoded, by schema and table."""
    changes_rows: bool = False
    """Whether any of them updates or deletes."""

    @staticmethod
    def keys(events: list[Any], place: int, columns: int) -> set[int] | None:
        keys: set[int] = set()
        try:
            for event in events:
                if not event.rows or len(event.columns) != columns:
                    return None
                for row in event.rows:
                    first, *after = (list(row[image].values())[place] for image in row if image.endswith("values"))
                    # A minimal image leaves out a key that the update does not touch.
                    keys |= {int(first), *(int(key) for key in after if key is not None)}
        except Exception:  # The library fails in many ways on types and character sets that it does not know.
            return None
        return keys


def read_window(
    server: MySQLConnection, start: tuple[str, int], end: tuple[str, int], files: list[str]
) -> Window | None:
    """None if the stretch holds more than row events, or was not read to its end."""
    from pymysqlreplication import BinLogStreamReader
    from pymysqlreplication.row_event import RowsEvent, WriteRowsEvent

    def is_at_the_end() -> bool:
        if stream.log_file == end[0]:
            return bool(stream.log_pos >= end[1])
        return stream.log_file not in files[: files.index(end[0])]

    def connect(**settings: Any) -> Any:
        # It needs two connections. After losing one it would reconnect for ever, in the middle of a transaction.
        if not allowed:
            raise pymysql.OperationalError(0, "the connection was lost")
        allowed.pop()
        connection = opened.enter_context(closing(server.connect()))
        connection.cursorclass = settings.get("cursorclass", connection.cursorclass)
        return connection

    window, allowed = Window(), [1, 2]
    stream = BinLogStreamReader(
        connection_settings={},
        pymysql_wrapper=connect,
        server_id=2**31 + secrets.randbelow(2**30),
        log_file=start[0],
        log_pos=start[1],
        resume_stream=True,
        filter_non_implemented_events=False,
        ignore_decode_errors=True,
        enable_logging=False,
    )
    with ExitStack() as opened:
        try:
            for event in stream:
                if isinstance(event, RowsEvent):
                    window.events[event.schema.casefold(), event.table.casefold()].append(event)
                    window.changes_rows |= not isinstance(event, WriteRowsEvent)
                elif event.event_type not in HARMLESS and not HARMLESS_STATEMENT.fullmatch(getattr(event, "query", "")):
                    return None
                if is_at_the_end():
                    return window
        except pymysql.OperationalError:
            raise
        except Exception:  # As in Window.keys.
            return None
    return window if is_at_the_end() else None
