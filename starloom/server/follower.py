"""Watches the end of a source's binlog, and asks for a run whenever it moves."""

import threading
import time
from contextlib import closing, suppress

from loaders.databases.mysql.binlog import log_status
from loaders.databases.mysql.connection import MySQLConnection
from loaders.errors import LoadError, SettingError
from loaders.options import SourceOptions
from starloom.server.queue import QueueFullError, RunQueue
from starloom.workspace.config import with_variables
from starloom.workspace.folder import Workspace

POLL_SECONDS = 0.05
LONGEST_PAUSE = 60
"""After failures, and in quiet times, where a run keeps freshness current and does the checksum pass when due."""


class Follower:
    def __init__(self, name: str, options: SourceOptions, queue: RunQueue) -> None:
        self.name, self.options, self.queue = name, options, queue
        self.current_at = time.time()
        """The last moment at which the warehouse was known to hold all that the source had."""
        self._closed = threading.Event()
        threading.Thread(target=self._follow, daemon=True).start()

    @staticmethod
    def for_each_source(workspace: Workspace, queue: RunQueue) -> dict[str, "Follower"]:
        return {
            name: Follower(name, options, queue)
            for name, options in workspace.config.sources.by_name.items()
            if isinstance(options, SourceOptions) and options.changes == "binlog"
        }

    def close(self) -> None:
        self._closed.set()

    def _follow(self) -> None:
        self.pause = 1
        while not self._closed.is_set():
            try:
                with (
                    closing(MySQLConnection(self.name, with_variables(self.name, self.options))) as server,
                    server.errors(),
                ):
                    self._poll(server)
            except (LoadError, SettingError):
                # The run meets the same failure, and records it with its remedy.
                self._run()
            self._closed.wait(self.pause)
            self.pause = min(self.pause * 2, LONGEST_PAUSE)

    def _poll(self, server: MySQLConnection) -> None:
        """Returns when a run fails."""
        applied, ran_at = None, 0.0
        while not self._closed.is_set():
            seen_at = time.time()
            position = log_status(server)
            if position == applied and seen_at - ran_at < LONGEST_PAUSE:
                self._closed.wait(POLL_SECONDS)
            elif self._run():
                applied, ran_at, self.pause = position, seen_at, 1
            else:
                return
            self.current_at = seen_at

    def _run(self) -> bool:
        with suppress(QueueFullError):
            queued = self.queue.submit("follow", sources=(self.name,))
            queued.done.wait()
            return queued.record.is_successful
        return False
