"""The JSON API."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.security import HTTPBasic
from pydantic import BaseModel, ConfigDict, StrictBool

from loaders.errors import unknown
from starloom.common.errors import RunError
from starloom.history.runs import Run
from starloom.history.status import WorkspaceStatus, read_status
from starloom.server.commands import Command
from starloom.server.queue import QueuedRun
from starloom.server.service import Served, Service
from starloom.workspace.config import Job

# The guard checks the password. This only tells OpenAPI of it.
router = APIRouter(prefix="/api", dependencies=[Depends(HTTPBasic(auto_error=False))])


class RunRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    job: str | None = None
    """Without one, every source."""
    allow_mass_delete: StrictBool = False
    """As `starloom run --allow-mass-delete`, for this run alone."""


@dataclass(frozen=True)
class JobState:
    name: str | None
    sources: list[str]
    schedule: str | None
    next_time: datetime | None
    last_run: Run | None


def start(service: Service, job: str | None, *, allow_mass_delete: bool = False) -> QueuedRun:
    if job is not None and job not in (jobs := service.workspace.config.jobs):
        raise RunError("no_such_job", reason=unknown("job", job, list(jobs)))
    return service.queue.submit(Command("run", job, allow_mass_delete, by_a_person=True))


@router.get("/jobs")
def list_jobs(service: Served) -> list[JobState]:
    """The jobs of starloom.yml. The last has no name, and stands for every source."""
    config, next_time = service.workspace.config, service.schedules.due.get
    return [
        JobState(
            name, job.sources or config.source_names, job.schedule, next_time(name or ""), service.history.last(name)
        )
        for name, job in (*config.jobs.items(), (None, Job()))
    ]


@router.post("/runs", status_code=202)
def start_run(service: Served, request: RunRequest | None = None) -> Run:
    """Answers at once. A request for a job that is already waiting gets that run."""
    request = request or RunRequest()
    return start(service, request.job, allow_mass_delete=request.allow_mass_delete).record


@router.get("/runs")
def list_runs(service: Served, limit: Annotated[int, Query(ge=1, le=500)] = 50) -> list[Run]:
    """Newest first."""
    return service.history.runs(limit)


@router.get("/runs/{run_id}")
def get_run(service: Served, run_id: int) -> Run:
    """Its status, its log so far, and at the end its counts per table."""
    if not (run := service.history.run(run_id)):
        raise RunError("no_such_run", run=run_id)
    return run


@router.post("/runs/{run_id}/stop")
def stop_run(service: Served, run_id: int) -> Run:
    """The published warehouse stays whole. A run that is over stays as it is."""
    service.queue.close_abandoned()
    if not service.queue.stop(run_id) and not get_run(service, run_id).is_over:
        raise RunError("run_of_a_terminal", run=run_id)
    return get_run(service, run_id)


@router.get("/status")
def get_status(service: Served) -> WorkspaceStatus:
    """What `starloom status --json` gives."""
    return read_status(service.workspace, service.warehouse, 10)
