"""The page of schedules. They are set and shown in words, in the server's time zone."""

import re
from datetime import datetime

from cronsim import CronSim
from fastapi import APIRouter, Response

from loaders.errors import SettingError
from loaders.resources import read_data
from starloom.server import api
from starloom.server.console.responses import redirect, render
from starloom.server.service import Form, Served
from starloom.setup import config_file
from starloom.workspace.config import Config
from starloom.workspace.folder import reserved_names

router = APIRouter(prefix="/schedules", include_in_schema=False)

FREQUENCIES = read_data(__file__, "schedules.yml").frequencies
ALL_SOURCES = "all_sources"


@router.get("")
def show(service: Served) -> Response:
    config = service.workspace.config
    return render(
        "schedules",
        jobs=[job for job in api.list_jobs(service) if job.name],
        in_words=lambda schedule: CronSim(schedule, datetime.now()).explain(),
        subjects=_subjects(config),
        frequencies=FREQUENCIES,
        zone=service.schedules.zone,
    )


@router.post("")
def set_schedule(service: Served, form: Form) -> Response:
    """Gives a job a schedule. The job for all sources or for one is made if there is none."""
    time = re.fullmatch("([01][0-9]|2[0-3]):([0-5][0-9])", form.get("time", ""))
    if not time or form.get("frequency") not in FREQUENCIES:
        raise SettingError("schedule_invalid")
    job: dict[str, object] = {"schedule": FREQUENCIES[form["frequency"]].format(hour=int(time[1]), minute=int(time[2]))}
    with service.changing() as workspace:
        if (name := form.get("job", "")) not in _subjects(workspace.config):
            raise SettingError("schedule_subject_invalid")
        if name not in workspace.config.jobs and name != ALL_SOURCES:
            job["sources"] = [name]
        config_file.change(workspace.folder, {"jobs": {name: job}})
    return redirect("/schedules")


@router.post("/remove")
def remove_schedule(service: Served, form: Form) -> Response:
    """Takes away a job's schedule. A job that was not made here stays, since a program may call it by its name."""
    with service.changing() as workspace:
        if (name := form.get("job", "")) in workspace.config.jobs:
            sources = workspace.config.jobs[name].sources
            was_made_here = sources == [name] or (name == ALL_SOURCES and not sources)
            config_file.change(workspace.folder, {"jobs": {name: None if was_made_here else {"schedule": None}}})
    return redirect("/schedules")


def _subjects(config: Config) -> list[str]:
    """What can be scheduled: all sources, each job, and each source."""
    sources = (name for name in config.source_names if name not in reserved_names())
    return list(dict.fromkeys([ALL_SOURCES, *config.jobs, *sources]))
