"""/health and /metrics."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from starloom.history.status import tables_in_use
from starloom.server.service import Served, Service

router = APIRouter()


@router.get("/health")
def health(service: Served, response: Response) -> dict[str, str]:
    """Whether the server can take runs. It needs no password, and so tells nothing else."""
    response.status_code = 200 if service.queue.is_alive else 503
    return {"status": "ok" if service.queue.is_alive else "down"}


@router.get("/metrics", response_class=Response)
def metrics(service: Served) -> Response:
    """For Prometheus."""
    return Response(generate_latest(Metrics(service)), media_type=CONTENT_TYPE_LATEST)


@dataclass
class Metrics(Collector):
    service: Service

    def collect(self) -> Iterator[Metric]:
        service, config = self.service, self.service.workspace.config
        by_table = {(each.source, each.table): each for each in tables_in_use(service.workspace)}
        # Prometheus has a label `job` of its own.
        runs = {
            (job or "",): run for job in (None, *config.jobs) if (run := service.history.last(job, successful=True))
        }
        table, job = ("source", "table"), ("name",)
        gauges: list[tuple[str, str, tuple[str, ...], dict[tuple[str, ...], float]]] = [
            ("rows", "Records in raw.", table, {key: each.succeeded for key, each in by_table.items()}),
            ("problems", "Rows of audit.problems.", table, {key: each.problems for key, each in by_table.items()}),
            (
                "synced_timestamp_seconds",
                "The last load.",
                table,
                {key: _time(each.synced_at) for key, each in by_table.items()},
            ),
            (
                "run_duration_seconds",
                "Of the last run that succeeded.",
                job,
                {key: run.seconds or 0 for key, run in runs.items()},
            ),
            (
                "last_success_timestamp_seconds",
                "When that run ended.",
                job,
                {key: _time(run.started_at) + (run.seconds or 0) for key, run in runs.items()},
            ),
            (
                "binlog_lag_seconds",
                "How long ago the warehouse last held all that the source had.",
                ("source",),
                {(name,): time.time() - each.current_at for name, each in service.followers.items()},
            ),
            ("runs_waiting", "Runs in the queue.", (), {(): len(service.queue.waiting)}),
        ]
        for name, meaning, labels, values in gauges:
            gauge = GaugeMetricFamily(f"starloom_{name}", meaning, labels=labels)
            for key, value in values.items():
                gauge.add_metric(key, value)
            yield gauge
        counter = CounterMetricFamily("starloom_runs", "Runs since the server started.", labels=("command", "status"))
        # Present from the start, so that the first failure shows as an increase.
        outcomes = {(command, "failed"): 0 for command in ("run", "follow")} | service.queue.outcomes
        for outcome, count in outcomes.items():
            counter.add_metric(outcome, count)
        yield counter


def _time(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()
