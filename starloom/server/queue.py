"""The server's queue of runs, which hands them to the worker process one at a time."""

import logging
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.history.runs import KILLED, History, Run
from starloom.server.commands import Command
from starloom.server.worker import Outcome, Worker
from starloom.setup.removal import Removal
from starloom.workspace.folder import Workspace

MAX_WAITING = 20
STOPPED = Message("run_stopped")
log = logging.getLogger("starloom")


class QueueFullError(RunError):
    """A run was refused because MAX_WAITING runs are waiting already."""


@dataclass
class QueuedRun:
    """A run that was submitted. Once `done` is set, `record` holds its outcome."""

    command: Command
    record: Run
    removal: Removal | None = None
    done: threading.Event = field(default_factory=threading.Event)
    is_stopped: bool = False


class RunQueue:
    """The waiting runs, the current one, and the thread that dispatches them. Any thread may submit or stop a run."""

    def __init__(self, workspace: Workspace, on_crash: Callable[[], object]) -> None:
        """`on_crash` is called when a process has died during a run, as for want of memory."""
        self.workspace, self.history, self.on_crash = workspace, History(workspace), on_crash
        self.waiting: list[QueuedRun] = []
        self.current: QueuedRun | None = None
        self.outcomes: Counter[tuple[str, str]] = Counter()
        """The number of runs that have ended since the server started, by command and status."""
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._dispatch, daemon=True)

    @property
    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self.history.close_abandoned("waiting")
        self.worker = Worker(self.workspace.folder)
        self._thread.start()

    def submit(self, command: Command) -> QueuedRun:
        """Queues a command, or returns an equal one that is still waiting.

        One run serves both requests, since it will see all that is in the sources by the time it starts.
        """
        with self._changed:
            if equal := next((queued for queued in self.waiting if queued.command == command), None):
                return equal
            if len(self.waiting) >= MAX_WAITING:
                raise QueueFullError("queue_full", count=MAX_WAITING)
            queued = QueuedRun(command, command.waiting_record())
            if command.is_recorded_at_once:
                self.history.save(queued.record)
            self.waiting.append(queued)
            self._changed.notify()
            return queued

    def stop(self, run_id: int) -> bool:
        """Stops a waiting or running run. Returns False if this server has no such run under way."""
        with self._changed:
            for queued in self.waiting:
                if queued.record.id == run_id:
                    self.waiting.remove(queued)
                    self._finish(queued, None, STOPPED)
                    return True
            current, run = self.current, self.history.run(run_id)
            # A binlog run gets its id in the worker, so the queue's record lacks it. Match it by its command.
            if current and run and not run.is_over and current.record.command == run.command == "follow":
                current.record.id = run_id
            if not current or current.record.id != run_id:
                return False
            current.is_stopped = True
            self.worker.process.kill()
        current.done.wait(10)
        return True

    def close_abandoned(self) -> None:
        """Marks as stopped any run whose process has died unseen: that of a killed server, or of a terminal."""
        with self._changed:
            if self.current or not self.history.unfinished():
                return
            with self.workspace.if_idle() as idle:
                was_abandoned = idle and self.history.close_abandoned("running")
        if was_abandoned:
            self.on_crash()

    def close(self) -> None:
        """Stops every waiting run, the current run and the worker."""
        if not self.is_alive:
            return
        with self._changed:
            self._closed = True
            while self.waiting:
                self._finish(self.waiting.pop(), None, STOPPED)
            if self.current:
                self.current.is_stopped = True
            self.worker.process.kill()
            self._changed.notify()
        self._thread.join()
        self.worker.kill()

    def _dispatch(self) -> None:
        """The thread's loop: gives each run to the worker in turn, and replaces a worker that has died."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self.waiting or self._closed)
                if self._closed:
                    return
                if not self.worker.process.is_alive():
                    self.worker = Worker(self.workspace.folder)
                self.current = queued = self.waiting.pop(0)
            outcome = self.worker.do(queued.command, queued.record)
            with self._changed:
                self.current = None
                if queued.is_stopped or not outcome:
                    self.worker.kill()
                self._finish(queued, outcome, STOPPED if queued.is_stopped else KILLED)
            if not outcome and not queued.is_stopped:
                with suppress(OSError, sqlite3.OperationalError):
                    self.on_crash()

    def _finish(self, queued: QueuedRun, outcome: Outcome | None, fallback_message: Message) -> None:
        """Saves, counts and logs a run's outcome, and wakes whoever waits for it.

        `outcome` is what the worker returned, if anything. A run that did not reach its end gets `fallback_message`.
        """
        if outcome:
            queued.record, queued.removal = outcome
        else:
            with suppress(sqlite3.OperationalError):
                queued.record = self.history.run(queued.record.id or 0) or queued.record
        record = queued.record
        if not record.is_over:
            record.status = "stopped" if fallback_message == STOPPED else "failed"
            record.message = fallback_message
        if record.id or (record.command == "follow" and record.status == "failed"):
            with suppress(sqlite3.OperationalError):
                self.history.save(record)
        self.outcomes[record.command, record.status] += 1
        if queued.command.is_recorded_at_once or record.status == "failed":
            name = f"{record.command} {queued.command.subject or ''}".strip()
            words = filter(None, [f"{record.status}.", record.message, *record.notes])
            log.info("%s: %s", name, " ".join(map(str, words)))
        queued.done.set()
