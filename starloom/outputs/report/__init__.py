"""`starloom report`: one HTML file. It has every period, source and store worked out, and its script only picks one.

This is the frame. The figures come from the domains, as part.py describes.
"""

import re
from datetime import UTC, date, datetime
from itertools import chain
from typing import Any

import duckdb

from starloom.common.errors import RunError
from starloom.history.health import Health
from starloom.outputs.owner import naming
from starloom.outputs.pages import environment
from starloom.outputs.report.part import Part, parts_of
from starloom.outputs.report.periods import last_whole_month, periods_with
from starloom.outputs.report.query import Query
from starloom.warehouse.base import Warehouse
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
    with warehouse.reading_built_in([*marts, "audit.problems", "raw._tables"]) as db, naming(workspace):
        try:
            page = environment.get_template("report/page.html").render(values | _figures(workspace, health, parts, db))
        except (duckdb.BinderException, duckdb.CatalogException):
            raise RunError("report_lacks_figures") from None
    return re.sub(r"\n\s+", "\n", page)


def _figures(workspace: Workspace, health: Health, parts: list[Part], db: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    has_tables = {name.partition("__")[0] for (name,) in db.sql("select table_name from _tables").fetchall()}
    published = {name for (name,) in db.sql("select view_name from duckdb_views() where temporary").fetchall()}
    listed = {part: list(workspace.config.sources.of_kind(part.kind)) for part in parts}
    loaded = {name: part for part in parts if part.marts[0] in published for name in listed[part] if name in has_tables}
    days = {name: part.days(db, name) for name, part in loaded.items()}
    as_of = {name: _known_until(workspace, health, name, each) for name, each in days.items()}
    shared = {"loaded": has_tables, "published": published}

    def edition(part: Part, source: str) -> dict[str, Any]:
        """A part for one of its sources, as that would have it alone. Without one, it is for all of them."""
        known = {name: as_of[name] for name in loaded if loaded[name] == part and source in ("", name)}
        its_days, until = [day for name in known for day in days[name]], max(known.values())
        queries = part.queries(db, list(known), periods := periods_with(chain(*days.values()), until))
        values = {"source": source, "is_joint": not source and len(listed[part]) > 1}
        return part.macros(sql=queries, first_day=min(its_days, default=date.max), as_of=known, **values, **shared) | {
            **values,
            "name": part.domain,
            "records": queries.get("records"),
            "periods": periods,
            "opening": its_days and last_whole_month(periods_with(its_days, until)).key,
        }

    return {
        "parts": [edition(part, "") for part in parts if part in loaded.values()],
        "picks": [edition(part, name) for name, part in loaded.items() if len(listed[part]) > 1],
        "not_loaded": [name for part in parts for name in listed[part] if name not in loaded],
        "problems": Query(db, PROBLEMS).rows,
    }


def _known_until(workspace: Workspace, health: Health, source: str, days: list[date]) -> date:
    """The day of a source's last load. A file can be far older than that, so there it is the day of its last record."""
    published = {each.source: each.synced_at for each in health.sources_as_published()}
    loaded_on = date.fromisoformat(published[source][:10]) if source in published else datetime.now(UTC).date()
    options = workspace.config.sources.by_name.get(source)
    return min(loaded_on, max(days)) if days and options and options.path else loaded_on
