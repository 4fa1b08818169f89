"""Work that a page needs from the worker, such as the docs site. The page polls for it, and never waits."""

import threading

from starloom.common.errors import RunError
from starloom.server.commands import Command
from starloom.server.queue import QueuedRun, RunQueue
from starloom.warehouse.targets import open_warehouse
from starloom.workspace.folder import Workspace


class BackgroundRequests:
    def __init__(self, queue: RunQueue) -> None:
        self.queue = queue
        self._requests: dict[Command, tuple[QueuedRun, object]] = {}
        """The last run of each command, with the state of the workspace that it was asked for in."""
        self._shown: set[Command] = set()
        self._lock = threading.Lock()

    def result(self, workspace: Workspace, command: Command) -> QueuedRun | None:
        """The outcome of a command, or None while it is under way. It is done again when the workspace has changed.

        An outcome is given at least once, or a warehouse that changes every second would never have one.
        """
        publications = open_warehouse(workspace).publications.newest_first()
        version = (workspace.config, workspace.project_digest, publications)
        with self._lock:
            if command not in self._requests or (command in self._shown and self._requests[command][1] != version):
                self._requests[command] = self.queue.submit(command), version
                self._shown.discard(command)
            if not (queued := self._requests[command][0]).done.is_set():
                return None
            self._shown.add(command)
            if fault := queued.record.message:
                del self._requests[command]
                raise RunError(fault)
            return queued
