"""The process that does the runs. It keeps dbt imported and its project parsed, and can be killed at any moment."""

import gc
import importlib
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path

from starloom.common.errors import describe, explain
from starloom.common.memory import collect_garbage_less_often
from starloom.history.runs import Run
from starloom.workspace import env_file

SECONDS_BETWEEN_RATE_FETCHES = 600


@dataclass(frozen=True)
class WorkItem:
    """A command for the worker to do. Only a person's run always asks the rate service."""

    record: Run
    sources: tuple[str, ...] = ()
    by_a_person: bool = False
    allow_mass_delete: bool = False
    full_refresh: bool = False

    @property
    def work(self) -> object:
        """What is to be done. Of two items for which it is equal, one is enough."""
        return self.record.command, self.record.job, self.sources, self.allow_mass_delete, self.full_refresh


class Worker:
    def __init__(self, folder: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, its_end = context.Pipe()
        arguments = (folder, its_end, env_file.real_environment())
        self.process = context.Process(target=_work, args=arguments, name="starloom worker")
        self.process.start()
        its_end.close()

    def do(self, item: WorkItem) -> Run | None:
        """Has the process do the item, and returns its record. None if the process ended first."""
        try:
            self.pipe.send(item)
            record: Run = self.pipe.recv()
        except (EOFError, OSError):
            return None
        return record

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


def _work(folder: Path, pipe: Connection, environment: dict[str, str]) -> None:
    """The worker's main loop."""
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    # Each run reads .env anew, so what the server took from that file must not pass for the real environment.
    os.environ.clear()
    os.environ.update(environment)
    # Ctrl-C reaches the whole process group, and the server decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _warm_up()
    rates_due = 0.0
    while True:
        try:
            item = pipe.recv()
        except EOFError:
            return
        # Until today's rate is out every run would ask for it, and runs can be a second apart.
        may_fetch_rates = item.by_a_person or time.monotonic() >= rates_due
        record = _do(folder, item, may_fetch_rates)
        if any(table.source == "rates" and table.table == "fetched" for table in record.tables):
            rates_due = time.monotonic() + SECONDS_BETWEEN_RATE_FETCHES
        pipe.send(record)
        # A full collection takes a fifth of a second, so it comes between runs and not within them.
        gc.collect()


def _end_with_the_server() -> None:
    """Ends this process when the server's does. A run that outlived a killed server could be stopped by nobody."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(1)


def _warm_up() -> None:
    """Imports what a run needs before the first is asked for."""
    for module in ("starloom.run.runner", "starloom.transform.dbt", "loaders.databases.mysql.reader"):
        importlib.import_module(module)
    gc.freeze()
    collect_garbage_less_often()


def _do(folder: Path, item: WorkItem, may_fetch_rates: bool) -> Run:
    from starloom.common.progress import Progress
    from starloom.outputs.docs_site import generate_docs
    from starloom.run.runner import Runner
    from starloom.server import removal
    from starloom.workspace.folder import Workspace

    record = item.record
    try:
        if record.command == "docs":
            generate_docs(Workspace(folder), Progress())
            return replace(record, status="unchanged")
        if record.command == "plan removal":
            return replace(record, status="unchanged", notes=removal.losses(Workspace(folder), *item.sources))
        sources: Sequence[str] = item.sources
        if record.command == "remove":
            removed = removal.remove(Workspace(folder), *item.sources)
            if not removed.needs_a_publish:
                return replace(record, status="unchanged")
            sources = removed.sources_to_load
        runner = Runner(
            Workspace(folder), Progress(), full_refresh=item.full_refresh, allow_mass_delete=item.allow_mass_delete
        )
        runner.record, runner.may_fetch_rates = record, may_fetch_rates
        return runner.run(record.job) if record.command == "run" else runner.update(record.command, sources, record.job)
    except Exception as error:
        if not explain(error):
            traceback.print_exc()
        record.status, record.message = "failed", str(describe(error))
        return record
