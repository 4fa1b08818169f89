"""The history of runs, each run's log, and the buttons that start and stop one."""

from datetime import UTC, datetime, time, timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Response

from starloom.history.runs import Run
from starloom.outputs.owner import for_an_owner
from starloom.server import api
from starloom.server.console.responses import ROWS_PER_PAGE, redirect, render
from starloom.server.service import Form, Served

router = APIRouter(prefix="/runs", include_in_schema=False)


@router.get("")
def runs(service: Served, before: Annotated[int | None, Query(ge=1, le=2**62)] = None) -> Response:
    found = service.history.runs(ROWS_PER_PAGE + 1, before)
    return render("runs", runs=found[:ROWS_PER_PAGE], has_more=len(found) > ROWS_PER_PAGE)


@router.post("")
def start_run(service: Served, form: Form) -> Response:
    return redirect(f"/runs/{api.start(service, form.get('job')).record.id}")


@router.get("/{run_id}")
def run(service: Served, run_id: int) -> Response:
    found = api.get_run(service, run_id)
    return render("run", run=found, log=_local_log(found), tables=found.shown_tables)


@router.post("/{run_id}/stop")
def stop_run(service: Served, run_id: int) -> Response:
    return redirect(f"/runs/{api.stop_run(service, run_id).id}")


def _local_log(run: Run) -> list[str]:
    """The log in an owner's words, with its times of day in this machine's time zone. They are stored in UTC."""
    started, lines = datetime.fromisoformat(run.started_at), []
    for entry in run.log:
        # A detail says what is going on right now, so only the last can still be true.
        if not entry.is_detail or entry is run.log[-1]:
            logged = datetime.combine(started, time.fromisoformat(entry.clock), UTC)
            logged += timedelta(days=logged.time() < started.time())
            lines.append(f"{logged.astimezone():%H:%M:%S} {for_an_owner(entry.text)}")
    return lines
