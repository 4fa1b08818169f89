"""The process that does the runs. It keeps dbt imported and its project parsed, and can be killed at any moment."""

import gc
import importlib
import multiprocessing
import os
import signal
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path

from starloom.common.errors import describe, explain
from starloom.common.memory import collect_garbage_less_often
from starloom.common.progress import Progress
from starloom.history.runs import Run
from starloom.outputs.docs_site import generate_docs
from starloom.run.alerts import reporting_config_faults
from starloom.run.runner import Runner
from starloom.server.commands import Command
from starloom.setup import passwords
from starloom.setup.removal import Removal
from starloom.workspace import env_file
from starloom.workspace.folder import Workspace

SECONDS_BETWEEN_SERVICE_CALLS = 600
"""Until a service has today's figures every run would ask for them, and runs can be a second apart."""
Outcome = tuple[Run, Removal | None]
"""A command's record, and for "plan removal" its answer."""


class Worker:
    def __init__(self, folder: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, its_end = context.Pipe()
        arguments = (folder, its_end, env_file.real_environment())
        self.process = context.Process(target=_work, args=arguments, name="starloom worker")
        self.process.start()
        its_end.close()

    def do(self, command: Command, record: Run) -> Outcome | None:
        """Has the process do the command, and fill in its record. None if the process ended first."""
        try:
            self.pipe.send((command, record))
            outcome: Outcome = self.pipe.recv()
        except (EOFError, OSError):
            return None
        return outcome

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
    # What a run needs is imported before the first is asked for.
    for module in ("starloom.transform.dbt", "loaders.databases.mysql.reader"):
        importlib.import_module(module)
    gc.freeze()
    collect_garbage_less_often()
    executor = _Executor(folder)
    with suppress(EOFError):
        while True:
            pipe.send(executor.do(*pipe.recv()))
            # A full collection takes a fifth of a second, so it comes between runs and not within them.
            gc.collect()


def _end_with_the_server() -> None:
    """Ends this process when the server's does. A run that outlived a killed server could be stopped by nobody."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(1)


@dataclass
class _Executor:
    """Does the commands, inside the worker process."""

    folder: Path
    services_due_at: float = 0.0

    def do(self, command: Command, record: Run) -> Outcome:
        from starloom.setup.remove import finishing, plan_removal, remove_source

        try:
            nothing_new, source = replace(record, status="unchanged"), command.subject or ""
            match command.name:
                case "docs":
                    generate_docs(Workspace(self.folder), Progress())
                    return nothing_new, None
                case "plan removal":
                    return nothing_new, plan_removal(Workspace(self.folder), source, Progress())
                case "remove":
                    workspace = Workspace(self.folder)
                    remove_source(removal := plan_removal(workspace, source, Progress()), Progress())
                    # After a kill, starloom.yml no longer has the address.
                    address = workspace.config.sources.url_of(source) or f"${{{source.upper()}_PASSWORD}}"
                    passwords.forget(self.folder, source, address)
                    with finishing(removal):
                        if not removal.needs_a_publish:
                            return nothing_new, None
                        self._run(command, record, removal.sources_to_load)
                case _:
                    self._run(command, record, [source] if source else [])
        except Exception as error:
            if not explain(error):
                traceback.print_exc()
            record.status, record.message = "failed", describe(error)
        return record, None

    def _run(self, command: Command, record: Run, sources: list[str]) -> None:
        """Runs a job, or else those sources. Only a person's run always calls public services."""
        flags = {"allow_mass_delete": command.allow_mass_delete, "full_refresh": command.full_refresh}
        with reporting_config_faults(self.folder):
            runner = Runner(Workspace(self.folder), Progress(), **flags)
        runner.record = record
        runner.may_call_services = command.by_a_person or time.monotonic() >= self.services_due_at
        try:
            if command.name == "run":
                runner.run(record.job)
            else:
                runner.update(command.name, sources, record.job, command.amendment)
        finally:
            if runner.has_called_a_service:
                self.services_due_at = time.monotonic() + SECONDS_BETWEEN_SERVICE_CALLS
