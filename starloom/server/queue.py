"""Runs wait here, and go to the worker one at a time."""

import logging
import sqlite3
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from starloom.errors import RunError
from starloom.history import KILLED, History, Run
from starloom.server.worker import Order, Worker

MOST_WAITING = 20
STOPPED = "It was stopped."

log = logging.getLogger("starloom")


class QueueFullError(RunError):
    pass


@dataclass
class Ticket:
    order: Order
    record: Run
    done: threading.Event = field(default_factory=threading.Event)
    is_stopped: bool = False


class RunQueue:
    def __init__(self, folder: Path, history: History) -> None:
        self.folder, self.history = folder, history
        self.waiting: list[Ticket] = []
        self.current: Ticket | None = None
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
    ) -> Ticket:
        """A run that has not begun will see all that is there by then, so the same request joins it."""
        with self._changed:
            for ticket in self.waiting:
                if (ticket.record.command, ticket.record.job, ticket.order.sources) == (command, job, sources):
                    return ticket
            if len(self.waiting) >= MOST_WAITING:
                raise QueueFullError(f"{MOST_WAITING} runs are waiting already. Try again later.")
            record = Run(command, job, status="waiting")
            if command == "run":
                self.history.save(record)
            self.waiting.append(ticket := Ticket(Order(record, sources, by_a_person), record))
            self._changed.notify()
            return ticket

    def stop(self, run_id: int) -> bool:
        """False if this server has no such run under way."""
        with self._changed:
            for ticket in self.waiting:
                if ticket.record.id == run_id:
                    self.waiting.remove(ticket)
                    self._end(ticket, None, STOPPED)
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
                self.current = ticket = self.waiting.pop(0)
            record = self.worker.do(ticket.order)
            with self._changed:
                self.current = None
                if ticket.is_stopped or not record:
                    self.worker.kill()
                self._end(ticket, record, STOPPED if ticket.is_stopped else KILLED)

    def _end(self, ticket: Ticket, record: Run | None, otherwise: str) -> None:
        with suppress(sqlite3.OperationalError):
            ticket.record = record or self.history.run(ticket.record.id or 0) or ticket.record
        record = ticket.record
        if not record.is_over:
            record.status, record.message = "stopped" if otherwise == STOPPED else "failed", otherwise
        if record.id or (record.command == "follow" and record.status == "failed"):
            with suppress(sqlite3.OperationalError):
                self.history.save(record)
        self.outcomes[record.command, record.status] += 1
        if record.command == "run" or record.status == "failed":
            name = " ".join(filter(None, (record.command, record.job, *ticket.order.sources)))
            log.info("%s: %s", name, " ".join([f"{record.status}.", record.message, *record.notes]).strip())
        ticket.done.set()
