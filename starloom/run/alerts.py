"""Keeps the record of whether runs are failing, and has someone told when that or a source's health changes."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from loaders.errors import FaultError, SettingError
from loaders.messages import Message
from starloom.common.errors import SourcesError, describe
from starloom.history.health import Health
from starloom.history.runs import KILLED, Run
from starloom.outputs.notifications import notify
from starloom.workspace.config import Config
from starloom.workspace.folder import Workspace


@contextmanager
def alerting(workspace: Workspace, record: Run, was_killed: bool) -> Iterator[None]:
    """Wraps a command. `was_killed` tells that the one before it died, and so could tell nobody."""
    if was_killed:
        record.notes += report_failure(workspace, KILLED)
    health = Health(workspace)
    try:
        yield
    except Exception as error:
        # A full disk fails these writes too. The error to raise is then the run's own.
        with suppress(sqlite3.OperationalError):
            if not isinstance(error, SourcesError):
                health.set_run_failure(describe(error))
            elif record.is_successful:
                health.set_run_failure(None)
        raise
    else:
        # A load says nothing about whether the models build.
        if record.command != "load":
            health.set_run_failure(None)
    finally:
        with suppress(OSError, sqlite3.OperationalError):
            record.notes += notify(workspace, with_digest=record.command != "load")


def report_failure(workspace: Workspace, cause: Message) -> list[Message]:
    """Records that runs are failing, and tells of it. Returns a note for each address that could not be reached."""
    Health(workspace).set_run_failure(cause)
    return notify(workspace)


@contextmanager
def reporting_config_faults(folder: Path) -> Iterator[None]:
    """Tells the last good addresses if no run can start, as when a key of starloom.yml is mistyped."""
    try:
        yield
    except SettingError as error:
        with suppress(FaultError, OSError, sqlite3.OperationalError):
            addresses = [each.address for each in Health(Workspace(folder, Config())).recipients().values()]
            notify(Workspace(folder, Config(notify=list(filter(None, addresses)))), error.message)
        raise
