"""Polls the position of a source's binlog, and queues a run whenever it moves."""

import threading
import time
from contextlib import closing, suppress

from loaders.databases.mysql.binlog import log_status
from loaders.databases.mysql.connection import MySQLConnection
from loaders.errors import LoadError, SettingError
from loaders.options import SourceOptions
from starloom.server.commands import Command
from starloom.server.queue import QueueFullError, RunQueue
from starloom.workspace.config import with_variables

POLL_SECONDS = 0.05
MAX_PAUSE_SECONDS = 60
"""The longest wait before a retry, and between two runs while the binlog stands still.

A run in such a quiet time keeps the source's freshness current, and does the checksum pass when that is due.
"""


class Follower:
    """A thread that keeps the warehouse current with one source that has `changes: binlog`."""

    def __init__(self, name: str, options: SourceOptions, queue: RunQueue) -> None:
        self.name, self.options, self.queue = name, options, queue
        self.current_at = time.time()
        """The last moment at which the warehouse was known to hold all that the source had."""
        self.is_following = False
        """Whether it is connected, and its last run succeeded."""
        self._closed = threading.Event()
        threading.Thread(target=self._follow, daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _follow(self) -> None:
        """The thread's loop: connects and polls, and after a failure tries again with exponential backoff."""
        self.retry_seconds = 1
        while not self._closed.is_set():
            try:
                options = with_variables(self.name, self.options)
                with closing(MySQLConnection(self.name, options)) as connection, connection.errors():
                    self._poll(connection)
            except (LoadError, SettingError):
                # Start a run all the same: it meets the same failure, and records it with its remedy.
                self._run()
            self.is_following = False
            self._closed.wait(self.retry_seconds)
            self.retry_seconds = min(self.retry_seconds * 2, MAX_PAUSE_SECONDS)

    def _poll(self, connection: MySQLConnection) -> None:
        """Starts a run whenever the binlog's position moves. Returns when a run fails, or the follower is closed."""
        loaded_position, last_run_at = None, 0.0
        while not self._closed.is_set():
            polled_at = time.time()
            position = log_status(connection)
            if position == loaded_position and polled_at - last_run_at < MAX_PAUSE_SECONDS:
                self._closed.wait(POLL_SECONDS)
            elif self._run():
                loaded_position, last_run_at = position, polled_at
                self.retry_seconds, self.is_following = 1, True
            else:
                return
            self.current_at = polled_at

    def _run(self) -> bool:
        """Queues a run of this source, waits for it, and returns whether it succeeded."""
        with suppress(QueueFullError):
            queued = self.queue.submit(Command("follow", self.name))
            queued.done.wait()
            return queued.record.is_successful
        return False
