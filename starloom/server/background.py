"""Work that a page needs from the worker, such as the docs site. The page polls for it, and never waits."""

import threading
from dataclasses import dataclass

from starloom.common.errors import RunError
from starloom.server.commands import Command
from starloom.server.queue import QueuedRun, RunQueue
from starloom.warehouse.targets import open_warehouse
from starloom.workspace.folder import Workspace


@dataclass
class BackgroundRequest:
    queued: QueuedRun
    version: object
    """The settings, the dbt project and the publications, as they were when it was asked for."""
    is_shown: bool = False


class BackgroundRequests:
    def __init__(self, queue: RunQueue) -> None:
        self.queue = queue
        self._requests: dict[Command, BackgroundRequest] = {}
        self._lock = threading.Lock()

    def result(self, workspace: Workspace, command: Command) -> QueuedRun | None:
        """The outcome of a command, or None while it is under way. It is done again when the workspace has changed.

        An outcome is given at least once, or a warehouse that changes every second would never have one.
        """
        publications = open_warehouse(workspace).publications.newest_first()
        version = (workspace.config, workspace.project_digest, publications)
        with self._lock:
            request = self._requests.get(command)
            if not request or (request.is_shown and request.version != version):
                request = self._requests[command] = BackgroundRequest(self.queue.submit(command), version)
            if not request.queued.done.is_set():
                return None
            request.is_shown = True
            if fault := request.queued.record.message:
                del self._requests[command]
                raise RunError(fault)
            return request.queued
