"""Queues each job at the times of its `schedule:`, in the machine's time zone."""

from contextlib import suppress
from datetime import datetime

from cronsim import CronSim
from tzlocal import get_localzone

from starloom.server.commands import Command
from starloom.server.queue import QueueFullError, RunQueue
from starloom.workspace.config import Job


class Schedules:
    def __init__(self, queue: RunQueue, jobs: dict[str, Job]) -> None:
        self.queue, self.jobs, self.zone = queue, jobs, get_localzone()
        self.due: dict[str, datetime | None] = {}
        """The next time of each scheduled job. One that was missed while the server was off is in the past."""

    def set(self, jobs: dict[str, Job]) -> None:
        """Replaces all schedules with those of `jobs`. One that is new or changed counts from now."""
        due, history = dict[str, datetime | None](), self.queue.history
        for name, job in jobs.items():
            if job.schedule:
                history.note_schedule(name, is_new := job.schedule != self.jobs.get(name, Job()).schedule)
                since = datetime.fromisoformat(history.schedule_kept_until(name)).astimezone(self.zone)
                is_kept = name in self.due and not is_new
                due[name] = self.due[name] if is_kept else next(CronSim(job.schedule, since), None)
        self.jobs, self.due = jobs, due

    def submit_due(self) -> None:
        """Queues one run of each job whose time has come, however many of its times have passed."""
        now = datetime.now(self.zone)
        for name, due in self.due.items():
            if due and due.timestamp() <= now.timestamp():
                with suppress(QueueFullError):
                    self.queue.submit(Command("run", name))
                    self.due[name] = next(CronSim(self.jobs[name].schedule or "", now), None)
