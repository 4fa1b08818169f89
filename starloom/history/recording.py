"""Writes a run to the history as it goes."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Lock, Timer

from loaders.landing.raw_table import stamp
from loaders.messages import Message
from starloom.common.errors import describe
from starloom.common.progress import Progress
from starloom.history.health import Health
from starloom.history.runs import History, LogEntry, Run
from starloom.workspace.folder import Workspace

SECONDS_BETWEEN_DETAILS = 1
SECONDS_UNTIL_SHOWN = 3


class RecordedProgress(Progress):
    """A progress reporter that adds to the run's log, and passes everything on to another."""

    def __init__(self, history: History, record: Run, onward: Progress) -> None:
        self.history, self.record, self.onward = history, record, onward
        self.last_line, self.lock = time.monotonic(), Lock()

    def step(self, text: Message | str) -> None:
        self.onward.step(text)
        self.log(text)

    def detail(self, text: Message | str) -> None:
        self.onward.detail(text)
        if time.monotonic() - self.last_line > SECONDS_BETWEEN_DETAILS:
            self.log(text, is_detail=True)

    def save(self) -> None:
        """Others see the run as running until all of it is over, its exports too, so that it has one final status."""
        with self.lock:
            shown = self.record if self.record.seconds is not None else replace(self.record, status="running")
            self.history.save(shown)
            self.record.id = shown.id

    def log(self, *texts: Message | str, is_detail: bool = False) -> None:
        with self.lock:
            self.last_line = time.monotonic()
            self.record.log += [LogEntry(stamp()[11:19], text, is_detail) for text in texts]
        if self.record.id:
            self.save()


@contextmanager
def recording(workspace: Workspace, record: Run, onward: Progress) -> Iterator[Progress]:
    """Keeps the run's record in the history, from its start to its outcome. The caller holds the workspace's lock."""
    history, started = History(workspace), time.monotonic()
    progress = RecordedProgress(history, record, onward)
    record.status, record.started_at = "running", stamp()
    # A run that publishes nothing leaves readers with the problems that they had.
    record.problems = sum(table.problems for table in Health(workspace).tables())
    # A binlog run is saved only once it lasts, so that it can be watched and stopped. Most find nothing, at once.
    showing = Timer(SECONDS_UNTIL_SHOWN, progress.save)
    if record.command == "follow":
        showing.start()
    else:
        progress.save()
    try:
        yield progress
    except BaseException as error:
        record.status = "stopped" if isinstance(error, KeyboardInterrupt) else "failed"
        record.message = describe(error)
        raise
    finally:
        showing.cancel()
        record.seconds = round(time.monotonic() - started, 2)
        # A full disk fails these writes too. The error to raise is then the run's own.
        with suppress(sqlite3.OperationalError):
            progress.log(*_rows_read(record), *record.notes, record.message or record.status.capitalize())
            if record.command == "follow" and not record.found_nothing:
                progress.save()


def _rows_read(record: Run) -> list[Message]:
    """A line of the log for each table of which rows were read, with the final count."""
    tables = (table for table in record.shown_tables if table.read)
    return [Message("rows_read", table=f"{each.source}.{each.table}", rows=each.read) for each in tables]
