"""What the server can ask of its worker. Two commands that are equal need doing only once."""

from dataclasses import dataclass, field

from starloom.history.runs import Run
from starloom.run.runner import Amendment


@dataclass(frozen=True)
class RunJob:
    """Runs a job of starloom.yml, or without one every source."""

    job: str | None
    allow_mass_delete: bool = False
    by_a_person: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Refresh:
    """Runs one source, for a person in the console."""

    source: str
    allow_mass_delete: bool = False
    full_refresh: bool = False


@dataclass(frozen=True)
class Follow:
    """Runs one source because its binlog has moved."""

    source: str


@dataclass(frozen=True)
class Remove:
    source: str


@dataclass(frozen=True)
class Amend:
    """Changes raw as a domain's page has asked, and publishes. The history knows it by `name`."""

    name: str
    amendment: Amendment


@dataclass(frozen=True)
class PlanRemoval:
    source: str


@dataclass(frozen=True)
class GenerateDocs:
    pass


Command = RunJob | Refresh | Follow | Remove | Amend | PlanRemoval | GenerateDocs
RECORDED_AT_ONCE = (RunJob, Refresh, Remove, Amend)
"""The commands that are in the history while they wait."""


def waiting_record(command: Command) -> Run:
    """The record of a command that has not begun."""
    match command:
        case RunJob(job):
            return Run("run", job, status="waiting")
        case Refresh(source) | Remove(source):
            return Run("refresh" if isinstance(command, Refresh) else "remove", source, status="waiting")
        case Amend(name):
            return Run(name, status="waiting")
        case Follow():
            return Run("follow", status="waiting")
    return Run("docs" if isinstance(command, GenerateDocs) else "plan removal", status="waiting")
