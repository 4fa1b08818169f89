"""Reads a window, which is one stretch of the binary log, through the mysql-replication library."""

import logging
import re
import secrets
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any

import pymysql

from loaders.databases.mysql import DIALECT
from loaders.databases.mysql.connection import MySQLConnection

STREAM_CONNECTIONS = 2
"""How many connections the library needs for one stream."""

logging.getLogger("pymysqlreplication").disabled = True


@dataclass
class Window:
    """The row events between two positions of the log."""

    events: dict[tuple[str, str], list[Any]] = field(default_factory=lambda: defaultdict(list))
    """The events, not yet decoded, by their database and table in folded case."""
    has_updates_or_deletes: bool = False


def decode_keys(events: list[Any], key_position: int, column_count: int) -> set[int] | None:
    """The values of one integer column in the before and after images of a table's row events.

    Returns None if an event cannot be decoded, or has another number of columns than the table has now.
    """
    keys: set[int] = set()
    try:
        for event in events:
            if not event.rows or len(event.columns) != column_count:
                return None
            for row in event.rows:
                # A row has `values`, or for an update `before_values` and `after_values`.
                first, *after = (list(row[image].values())[key_position] for image in row if image.endswith("values"))
                # A minimal after image leaves out a key that the update does not touch.
                keys |= {int(first), *(int(key) for key in after if key is not None)}
    except Exception:  # The library fails in many ways on types and character sets that it does not know.
        return None
    return keys


def read_window(
    connection: MySQLConnection, start: tuple[str, int], end: tuple[str, int], files: list[str]
) -> Window | None:
    """Collects the row events from `start` to `end`. `files` names the log's files, in order.

    Returns None if any other event there could have changed rows, or if the log was not read as far as `end`.
    """
    from pymysqlreplication import BinLogStreamReader
    from pymysqlreplication.row_event import RowsEvent, WriteRowsEvent

    end_file, end_offset = end
    window, connections_left = Window(), STREAM_CONNECTIONS

    def is_at_the_end() -> bool:
        if stream.log_file == end_file:
            return bool(stream.log_pos >= end_offset)
        return stream.log_file not in files[: files.index(end_file)]

    def connect(**settings: Any) -> Any:
        """Opens the library's connections, but no replacement for a lost one.

        It would otherwise reconnect for ever, in the middle of a transaction.
        """
        nonlocal connections_left
        if not connections_left:
            raise pymysql.OperationalError(0, "the connection was lost")
        connections_left -= 1
        driver = opened.enter_context(closing(connection.connect()))
        driver.cursorclass = settings.get("cursorclass", driver.cursorclass)
        return driver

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
                    window.has_updates_or_deletes |= not isinstance(event, WriteRowsEvent)
                elif not _is_harmless(event):
                    return None
                if is_at_the_end():
                    return window
        except pymysql.OperationalError:
            raise
        except Exception:  # The library fails in many ways, as in decode_keys.
            return None
    return window if is_at_the_end() else None


def _is_harmless(event: Any) -> bool:
    """Whether an event that is not a row event is known to change no row."""
    statement = getattr(event, "query", "")
    return event.event_type in DIALECT.harmless_event_types or bool(re.fullmatch(DIALECT.harmless_statement, statement))
