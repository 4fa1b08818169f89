"""Runs wait here, and go to the worker one at a time."""

import logging
import sqlite3
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from starloom.common.errors import RunError
from starloom.history.runs import KILLED, History, Run
from starloom.server.worker import Worker, WorkItem

MOST_WAITING = 20
STOPPED = "It was stopped."

log = logging.getLogger("starloom")


class QueueFullError(RunError):
    pass


@dataclass
class QueuedRun:
    item: WorkItem
    record: Run
    done: threading.Event = field(default_factory=threading.Event)
    is_stopped: bool = False


class RunQueue:
    def __init__(self, folder: Path, history: History) -> None:
        self.folder, self.history = folder, history
        self.waiting: list[QueuedRun] = []
        self.current: QueuedRun | None = None
        self.outcomes: Counter[tuple[str, str]] = Counter()
        """Runs since the start, by command and status."""
        self._changed, self._closed = threading.Condition(), False
        self._thread = threading.Thread(target=self._dispatch, daemon=True)

    @property
    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self.history.close_abandoned("waiting")
        self.worker = Worker(self.folder)
        self._thread.start()

    def submit(
        self, command: str, job: str | None = None, *, sources: tuple[str, ...] = (), by_a_person: bool = False
    ) -> QueuedRun:
        """A run that has not begun will see all that is there by then, so the same request joins it."""
        with self._changed:
            for queued in self.waiting:
                if (queued.record.command, queued.record.job, queued.item.sources) == (command, job, sources):
                    return queued
            if len(self.waiting) >= MOST_WAITING:
                raise QueueFullError(f"{MOST_WAITING} runs are waiting already. Try again later.")
            record = Run(command, job, status="waiting")
            if command == "run":
                self.history.save(record)
            self.waiting.append(queued := QueuedRun(WorkItem(record, sources, by_a_person), record))
            self._changed.notify()
            return queued

    def stop(self, run_id: int) -> bool:
        """False if this server has no such run under way."""
        with self._changed:
            for queued in self.waiting:
                if queued.record.id == run_id:
                    self.waiting.remove(queued)
                    self._end(queued, None, STOPPED)
                    return True
            current, run = self.current, self.history.run(run_id)
            # A binlog run gets its id from the worker.
            if current and run and not run.is_over and current.record.command == run.command == "follow":
                current.record.id = run_id
            if not current or current.record.id != run_id:
                return False
            current.is_stopped = True
            self.worker.process.kill()
        current.done.wait(10)
        return True

    def close(self) -> None:
        if not self.is_alive:
            return
        with self._changed:
            self._closed = True
            while self.waiting:
                self._end(self.waiting.pop(), None, STOPPED)
            if self.current:
                self.current.is_stopped = True
            self.worker.process.kill()
            self._changed.notify()
        self._thread.join()
        self.worker.kill()

    def _dispatch(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self.waiting or self._closed)
                if self._closed:
                    return
                if not self.worker.process.is_alive():
                    self.worker = Worker(self.folder)
                self.current = queued = self.waiting.pop(0)
            record = self.worker.do(queued.item)
            with self._changed:
                self.current = None
                if queued.is_stopped or not record:
                    self.worker.kill()
                self._end(queued, record, STOPPED if queued.is_stopped else KILLED)

    def _end(self, queued: QueuedRun, record: Run | None, otherwise: str) -> None:
        with suppress(sqlite3.OperationalError):
            queued.record = record or self.history.run(queued.record.id or 0) or queued.record
        record = queued.record
        if not record.is_over:
            record.status, record.message = "stopped" if otherwise == STOPPED else "failed", otherwise
        if record.id or (record.command == "follow" and record.status == "failed"):
            with suppress(sqlite3.OperationalError):
                self.history.save(record)
        self.outcomes[record.command, record.status] += 1
        if record.command == "run" or record.status == "failed":
            name = " ".join(filter(None, (record.command, record.job, *queued.item.sources)))
            log.info("%s: %s", name, " ".join([f"{record.status}.", record.message, *record.notes]).strip())
        queued.done.set()
