"""The parts of the server that run by themselves, and what the pages and the API need of them."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import QueryParams

from loaders.errors import FaultError, SettingError
from loaders.messages import Message
from loaders.options import SourceOptions
from starloom.common.errors import describe
from starloom.history.runs import KILLED, History
from starloom.run.alerts import report_failure
from starloom.server.background import BackgroundRequests
from starloom.server.commands import Command
from starloom.server.draft import Drafts
from starloom.server.follower import Follower
from starloom.server.queue import QueuedRun, RunQueue
from starloom.server.schedules import Schedules
from starloom.warehouse.base import Warehouse
from starloom.warehouse.targets import open_warehouse
from starloom.workspace import env_file
from starloom.workspace.config import FILE_NAME
from starloom.workspace.folder import Workspace

log = logging.getLogger("starloom")


class Service:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.history = workspace, History(workspace)
        self.queue = RunQueue(workspace, lambda: report_failure(self.workspace, KILLED))
        self.schedules, self.drafts = Schedules(self.queue, workspace.config.jobs), Drafts(workspace)
        self.background = BackgroundRequests(self.queue)
        self.followers: dict[str, Follower] = {}
        self.config_fault: Message | None = None
        self.is_ending: Callable[[], bool] = lambda: False
        self._last_refreshes: dict[str, QueuedRun] = {}
        self._closed, self._reloading = threading.Event(), threading.RLock()

    @property
    def warehouse(self) -> Warehouse:
        return open_warehouse(self.workspace)

    def start(self) -> None:
        self.drafts.expire(kept_seconds=0)
        self.queue.start()
        self._apply()
        self.schedules.submit_due()
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def changing(self) -> Iterator[Workspace]:
        """Gives the workspace to one request at a time that edits its files. The edit applies at once."""
        with self._reloading:
            yield Workspace(self.workspace.folder)
            self.reload()

    def refresh(self, source: str, *, allow_mass_delete: bool = False, full_refresh: bool = False) -> None:
        """Queues a run of one source, for a person."""
        # A mass delete can have stopped a full refresh. Allowing it must then do that full refresh again.
        last = self._last_refreshes.get(source)
        if allow_mass_delete and last and not last.record.is_successful:
            full_refresh = last.command.full_refresh
        command = Command("refresh", source, allow_mass_delete, full_refresh, by_a_person=True)
        self._last_refreshes[source] = self.queue.submit(command)

    def reload(self) -> None:
        """Reads starloom.yml and .env again. One with a fault leaves the schedules as they were."""
        with self._reloading:
            try:
                workspace = Workspace(self.workspace.folder)
            except (FaultError, OSError) as error:
                self.config_fault = describe(error)
                log.error("%s", error)
                return
            is_new, self.workspace, self.config_fault = workspace.config != self.workspace.config, workspace, None
            if is_new:
                log.info("%s has changed", FILE_NAME)
                self._apply()

    def close(self) -> None:
        self._closed.set()
        for follower in self.followers.values():
            follower.close()
        self.queue.close()
        self.drafts.expire(kept_seconds=0)

    def _apply(self) -> None:
        self.schedules.set(self.workspace.config.jobs)
        for follower in self.followers.values():
            follower.close()
        self.followers = {
            name: Follower(name, options, self.queue)
            for name, options in self.workspace.config.sources.by_name.items()
            if isinstance(options, SourceOptions) and options.changes == "binlog"
        }

    def _watch(self) -> None:
        """The thread's loop: each second it looks for edited files, due jobs, and abandoned runs and drafts."""
        paths = [self.workspace.folder / name for name in (FILE_NAME, env_file.FILE_NAME)]
        last: list[int] = []
        while not self._closed.wait(1):
            with suppress(OSError, sqlite3.OperationalError):
                if (modified := [path.stat().st_mtime_ns for path in paths if path.exists()]) != last:
                    last = modified
                    self.reload()
            with suppress(OSError, sqlite3.OperationalError, SettingError):
                with self._reloading:
                    self.schedules.submit_due()
                self.queue.close_abandoned()
                self.drafts.expire()


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def _workspace(request: Request) -> Workspace:
    return Workspace(_service(request).workspace.folder)


async def _form(request: Request) -> QueryParams:
    return QueryParams((await request.body()).decode(errors="replace"))


Served = Annotated[Service, Depends(_service)]
FreshWorkspace = Annotated[Workspace, Depends(_workspace)]
"""The workspace as its files are now, those of the dbt project too."""
Form = Annotated[QueryParams, Depends(_form)]
