"""`starloom report`: one HTML file. It has every period, source and store worked out, and its script only picks one.

This is the frame. The figures come from the domains, as part.py describes.
"""

import base64
import gzip
from collections.abc import Iterable
from datetime import UTC, date, datetime
from itertools import chain
from pathlib import Path
from typing import Any

import duckdb

from loaders.sql import statements
from starloom.common.errors import RunError
from starloom.history.health import Health, PublishedSource
from starloom.outputs.owner import naming
from starloom.outputs.pages import environment
from starloom.outputs.report.part import Part, all_parts
from starloom.outputs.report.query import NO_DATE, Query
from starloom.warehouse.base import Warehouse
from starloom.warehouse.state import read_freshness
from starloom.workspace.folder import Workspace

PERIODS = statements(Path(__file__).with_name("periods.sql"))
PROBLEMS = "select source, table_name, reason, count(*) as count from problems group by all order by 4 desc, 1, 2, 3"
"""Their details stay out, since one can quote a salary."""


def report_status(warehouse: Warehouse) -> dict[str, Any]:
    """How things stand. The report of a workspace stays the same as long as this does."""
    health = Health(warehouse.workspace)
    return {
        "freshness": read_freshness(warehouse),
        "runs_are_failing": bool(health.run_failure()),
        "stale_sources": health.stale_sources(),
        "sources": health.sources_as_published(),
    }


def render_report(warehouse: Warehouse, *, is_served: bool = False) -> str:
    workspace, status = warehouse.workspace, report_status(warehouse)
    of_kind = workspace.config.sources.of_kind
    listed = {part: names for part in all_parts() if (names := [*chain(*map(of_kind, part.kinds))])}
    values = {"title": workspace.folder.name, "written_at": datetime.now(UTC), "is_served": is_served, "pack": _pack}
    marts = {f"marts.{name}" for part in listed for name in part.marts}
    with warehouse.reading_built_in([*marts, "audit.problems", "raw._tables"]) as db, naming(workspace):
        try:
            figures = _figures(workspace, status["sources"], listed, db)
            return environment.get_template("report/page.html").render(values | status | figures)
        except (duckdb.BinderException, duckdb.CatalogException):
            raise RunError("report_lacks_figures") from None


def _pack(html: str) -> str:
    """As gzip in base64, which picker.js unpacks."""
    return base64.b64encode(gzip.compress(html.encode(), compresslevel=3, mtime=0)).decode()


def _figures(
    workspace: Workspace, loads: list[PublishedSource], listed: dict[Part, list[str]], db: duckdb.DuckDBPyConnection
) -> dict[str, Any]:
    has_tables = {name.partition("__")[0] for (name,) in db.sql("select table_name from _tables").fetchall()}
    published = {name for (name,) in db.sql("select view_name from duckdb_views() where temporary").fetchall()}
    loaded = [
        (part, name) for part in listed for name in listed[part] if part.marts[0] in published and name in has_tables
    ]
    days = {(part, name): part.days(db, name, "records") for part, name in loaded}
    every_day = {*chain(*days.values(), *(part.days(db, name, "later_records") for part, name in loaded))}
    as_of = {(part, name): _known_until(workspace, loads, name, days[part, name]) for part, name in loaded}
    db.execute(PERIODS["create"].format(days=_listed(every_day), as_ofs=_listed(as_of.values()), no_date=NO_DATE))

    def edition(part: Part, source: str) -> dict[str, Any]:
        """A part for one of its sources, as that would have it alone. Without one, it is for all of them."""
        known = {name: day for (each, name), day in as_of.items() if each == part and source in ("", name)}
        its_days, until = [day for name in known for day in days[part, name]], max(known.values())
        queries = part.queries(db, list(known), until)
        values = {"source": source, "is_joint": not source and len(listed[part]) > len(part.kinds), "as_of": known}
        return part.macros(sql=queries, first_day=min(its_days, default=date.max), **values, **shared) | {
            **values,
            "name": part.domain,
            "records": queries.get("records"),
            "periods": Query(db, PERIODS["listed"].format(as_of=until)).rows,
            "opening": Query(db, PERIODS["opening"].format(days=_listed(its_days), as_of=until)).row.key,
        }

    shared = {"loaded": {name: day for (_, name), day in as_of.items()}, "published": published}
    return {
        "parts": [edition(part, "") for part in dict(loaded)],
        "picks": [edition(part, name) for part, name in loaded if len(listed[part]) > len(part.kinds)],
        "not_loaded": sorted({*chain(*listed.values())} - {name for _, name in loaded}),
        "problems": Query(db, PROBLEMS).rows,
    }


def _listed(days: Iterable[date]) -> str:
    return ", ".join(map(str, days))


def _known_until(workspace: Workspace, loads: list[PublishedSource], source: str, days: list[date]) -> date:
    """The day of a source's last load. A file can be far older than that, so there it is the day of its last record."""
    published = {each.source: each.synced_at for each in loads}
    loaded_on = date.fromisoformat(published[source][:10]) if source in published else datetime.now(UTC).date()
    options = workspace.config.sources.by_name.get(source)
    return min(loaded_on, max(days)) if days and options and options.path else loaded_on
