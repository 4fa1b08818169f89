"""The endpoints for monitoring: /health, and /metrics for Prometheus."""

import time
from datetime import datetime

from fastapi import APIRouter, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    disable_created_metrics,
    generate_latest,
)

from starloom.history.health import Health
from starloom.server.service import Served

router = APIRouter()
# The metrics are made anew for each scrape, so the time of their making says nothing.
disable_created_metrics()  # type: ignore[no-untyped-call]


@router.get("/health")
def health(service: Served, response: Response) -> dict[str, str]:
    """Whether the server can take runs. It needs no password, and so tells nothing else."""
    response.status_code = 200 if service.queue.is_alive else 503
    return {"status": "ok" if service.queue.is_alive else "down"}


@router.get("/metrics", response_class=Response)
def metrics(service: Served) -> Response:
    """The state of the workspace and the server, for Prometheus."""
    registry, health = CollectorRegistry(), Health(service.workspace)

    def gauge(name: str, help_text: str, *labels: str) -> Gauge:
        return Gauge(name, help_text, labels, namespace="starloom", registry=registry)

    rows = gauge("rows", "Records in raw.", "source", "table")
    problems = gauge("problems", "Rows of audit.problems.", "source", "table")
    synced_at = gauge("synced_timestamp_seconds", "The last load that readers see.", "source", "table")
    for table in health.tables():
        rows.labels(table.source, table.table).set(table.succeeded)
        problems.labels(table.source, table.table).set(table.problems)
        synced_at.labels(table.source, table.table).set(datetime.fromisoformat(table.synced_at).timestamp())

    is_stale = gauge("source_stale", "1 while a source cannot be loaded.", "source")
    stale = {each.source for each in health.stale_sources()}
    for source in health.sources:
        is_stale.labels(source).set(source in stale)

    # The label is `name`, since Prometheus has a label `job` of its own. It is empty for a run of every source.
    duration = gauge("run_duration_seconds", "Of the last run that succeeded.", "name")
    ended_at = gauge("last_success_timestamp_seconds", "When that run ended.", "name")
    for job in (None, *service.workspace.config.jobs):
        if run := service.history.last(job, successful=True):
            duration.labels(job or "").set(run.seconds or 0)
            ended_at.labels(job or "").set(datetime.fromisoformat(run.started_at).timestamp() + (run.seconds or 0))

    lag = gauge("binlog_lag_seconds", "How long ago the warehouse last held all that the source had.", "source")
    for source, follower in service.followers.items():
        lag.labels(source).set(time.time() - follower.current_at)

    gauge("runs_waiting", "Runs in the queue.").set(len(service.queue.waiting))
    runs = Counter("starloom_runs", "Runs since the server started.", ("command", "status"), registry=registry)
    # The counts of failures start at zero, so that the first failure shows as an increase.
    for outcome, count in ({("run", "failed"): 0, ("follow", "failed"): 0} | service.queue.outcomes).items():
        runs.labels(*outcome).inc(count)
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
