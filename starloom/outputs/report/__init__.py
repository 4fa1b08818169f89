"""`starloom report`: one HTML file. It has every period and store worked out, and its script only picks one.

This is the frame. The figures come from the domains, as part.py describes.
"""

from datetime import UTC, date, datetime
from typing import Any

import duckdb

from starloom.common.errors import RunError
from starloom.history.health import Health
from starloom.outputs.pages import environment
from starloom.outputs.report.part import Part, parts_of
from starloom.outputs.report.periods import NO_DATE, last_whole_month, periods_with
from starloom.outputs.report.query import Query, set_periods
from starloom.warehouse.base import Warehouse
from starloom.warehouse.built_in import reading_built_in
from starloom.warehouse.state import read_freshness
from starloom.workspace.folder import Workspace

PROBLEMS = "select source, table_name, reason, count(*) as count from problems group by all order by 4 desc, 1, 2, 3"
"""Their details stay out, since one can quote a salary."""


def render_report(warehouse: Warehouse, *, is_served: bool = False) -> str:
    workspace, health = warehouse.workspace, Health(warehouse.workspace)
    parts = parts_of(workspace.domains)
    values = {
        "title": workspace.folder.name,
        "written_at": datetime.now(UTC),
        "is_served": is_served,
        "is_behind": read_freshness(warehouse).is_behind,
        "runs_are_failing": bool(health.run_failure()),
        "stale_sources": health.stale_sources(),
        "sources": health.sources_as_published(),
    }
    marts = {f"marts.{name}" for part in parts for name in part.marts}
    with reading_built_in(warehouse, [*marts, "audit.problems", "raw._tables"]) as db:
        try:
            return environment.get_template("report/page.html").render(values | _figures(workspace, health, parts, db))
        except (duckdb.BinderException, duckdb.CatalogException):
            raise RunError("report_lacks_figures") from None


def _figures(workspace: Workspace, health: Health, parts: list[Part], db: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    loaded_sources = {name.partition("__")[0] for (name,) in db.sql("select table_name from _tables").fetchall()}
    published = {name for (name,) in db.sql("select view_name from duckdb_views() where temporary").fetchall()}
    loaded = {part: part.queries(db) for part in parts if part.source in loaded_sources and part.marts[0] in published}
    days = {part: queries["records"].days for part, queries in loaded.items() if "records" in queries}
    dated = {part: [day for day in each if day != NO_DATE] for part, each in days.items()}
    as_of = min((_known_until(workspace, health, part.source, dated[part]) for part in days), default=date.max)
    periods = periods_with((day for each in dated.values() for day in each), as_of)
    set_periods(db, periods)
    shared = {"loaded": [part.domain for part in loaded], "published": published}
    return {
        "parts": [
            {"name": part.domain, "records": queries.get("records")}
            | part.macros(sql=queries, first_day=min(dated.get(part, []), default=date.max), **shared)
            for part, queries in loaded.items()
        ],
        "not_loaded": [part.source for part in parts if part not in loaded],
        "periods": periods if any(days.values()) else [],
        "opening": last_whole_month(periods_with(next(filter(None, dated.values()), []), as_of)),
        "problems": Query(db, PROBLEMS).rows,
    }


def _known_until(workspace: Workspace, health: Health, source: str, days: list[date]) -> date:
    """The day of a source's last load. A file can be far older than that, so there it is the day of its last record."""
    published = {each.source: each.synced_at for each in health.sources_as_published()}
    loaded_on = date.fromisoformat(published[source][:10]) if source in published else datetime.now(UTC).date()
    options = workspace.config.sources.by_name.get(source)
    return min(loaded_on, max(days)) if days and options and options.path else loaded_on
