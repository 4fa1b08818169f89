"""Queues each job at the times of its `schedule:`, in the machine's time zone."""

from contextlib import suppress
from datetime import datetime

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger
from cronsim import CronSim

from starloom.server.commands import RunJob
from starloom.server.queue import QueueFullError, RunQueue
from starloom.workspace.config import Job


class Cron(BaseTrigger):  # type: ignore[misc]
    """An APScheduler trigger for a standard cron expression.

    APScheduler's own cron trigger counts weekdays from Monday, so `1-5` would mean Tuesday to Saturday.
    """

    def __init__(self, expression: str) -> None:
        self.expression = expression

    def get_next_fire_time(self, previous: datetime | None, now: datetime) -> datetime | None:
        # Count from now and not from the previous time, so that missed ticks collapse into one.
        return next(CronSim(self.expression, max(now, previous or now)), None)


class Schedules:
    """A background scheduler that submits a run to the queue whenever a job is due."""

    def __init__(self, queue: RunQueue) -> None:
        self.queue = queue
        self.scheduler = BackgroundScheduler(job_defaults={"coalesce": True, "misfire_grace_time": None})
        self.scheduler.start()

    def set(self, jobs: dict[str, Job]) -> None:
        """Replaces all schedules with those of `jobs`."""
        self.scheduler.remove_all_jobs()
        for name, job in jobs.items():
            if job.schedule:
                self.scheduler.add_job(self.queue.submit, Cron(job.schedule), (RunJob(name),), id=name)
                self.queue.history.note_schedule(name)

    def catch_up(self, jobs: dict[str, Job]) -> None:
        """Queues one run of each job that was due while the server was off."""
        zone = self.scheduler.timezone
        for name, job in jobs.items():
            if job.schedule:
                kept_until = datetime.fromisoformat(self.queue.history.schedule_kept_until(name)).astimezone(zone)
                due = next(CronSim(job.schedule, kept_until), None)
                if due and due <= datetime.now(zone):
                    with suppress(QueueFullError):
                        self.queue.submit(RunJob(name))

    def next_time(self, name: str | None) -> datetime | None:
        job = name and self.scheduler.get_job(name)
        return job.next_run_time if job else None

    def close(self) -> None:
        self.scheduler.shutdown()
