"""One month or week under review: what the month's page, its workbook and the digest are made of.

This is the frame. The figures come from the domains, each of which can have these files in its folder:

month.sql            DuckDB queries on the marts, each of which becomes a view. month.sql here describes them
workbook.sql         more, for the workbook. A view called sheet_2_vat_due would be its sheet "VAT due"
digest.sql           more, for the digest
templates/month.txt  its words, as the macros that pages/review/month.txt and digest.txt describe
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

import duckdb

from loaders import sql
from starloom.common.domains import FOLDER
from starloom.common.errors import RunError
from starloom.history.health import Health
from starloom.outputs.owner import naming, place
from starloom.outputs.pages import environment
from starloom.warehouse.targets import open_warehouse
from starloom.workspace.folder import Workspace
from starloom.workspace.project import starloom_project

FRAME = Path(__file__).parent
SQL = sql.statements(FRAME / "inputs.sql")
TEMPLATES = environment.overlay(autoescape=False)


@dataclass(frozen=True)
class Review:
    workspace: Workspace
    db: duckdb.DuckDBPyConnection
    domains: list[str]
    views: list[str]

    def rows(self, view: str) -> list[dict[str, Any]]:
        """A view's rows. It has none if its marts are not in use."""
        return self.db.table(view).to_arrow_table().to_pylist() if view in self.views else []

    def render(self, name: str, **values: object) -> str:
        """One of the frame's templates. It gets those of the domains as `parts`."""
        values |= {"rows": self.rows, "workspace": self.workspace, "period": self.rows("period")[0]}
        parts = [TEMPLATES.get_template(f"{each}/templates/month.txt").make_module(values) for each in self.domains]
        return TEMPLATES.get_template(f"review/{name}.txt").render(values, parts=parts)


@contextmanager
def reviewing(workspace: Workspace, unit: str, day: date | None, *more_files: str) -> Iterator[Review]:
    """Reviews the `week` or `month` that has that day. With no day, it is the last that is over and has records."""
    sources = (workspace.catalog[name] for name in workspace.loaded_source_names)
    in_use = {source.domain for source in sources if source.domain_role != "included"}
    domains = [path.parent.name for path in sorted(FOLDER.glob("*/month.sql")) if path.parent.name in in_use]
    folders, queries = [FRAME, *(FOLDER / domain for domain in domains)], defaultdict(list)
    for path in (folder / name for name in ("month.sql", *more_files) for folder in folders):
        for view, query in sql.statements(path).items() if path.exists() else ():
            queries[view].append(query.removesuffix(";"))
    marts = set(re.findall(r"\w+", " ".join(map(" ".join, queries.values())))) & set(starloom_project().model_names)
    tables = [f"{'audit' if name == 'problems' else 'marts'}.{name}" for name in marts]
    with open_warehouse(workspace).reading_built_in(tables) as db, naming(workspace):
        db.execute(SQL["create"])
        _insert_sources(db, workspace, domains)
        try:
            views = [view for view, parts in queries.items() if _create_view(db, view, parts)]
            db.execute(SQL["insert_period"], {"unit": unit, "day": day, "today": date.today()})
            yield Review(workspace, db, domains, ["period", *views])
        except duckdb.BinderException:
            raise RunError("review_lacks_figures") from None


def _insert_sources(db: duckdb.DuckDBPyConnection, workspace: Workspace, domains: list[str]) -> None:
    health = Health(workspace)
    loads = {each.source: datetime.fromisoformat(each.synced_at).astimezone() for each in health.sources_as_published()}
    backups = {table.source: table.reaches[:10] for table in health.tables() if table.reaches}
    for name in workspace.config.source_names:
        if (source := workspace.catalog[name]).domain in domains:
            is_file = not workspace.config.sources.url_of(name)
            loaded_on = loads[name].date() if name in loads else None
            db.execute(
                SQL["insert_source"], [name, place(name), source.domain_role, is_file, loaded_on, backups.get(name)]
            )


def _create_view(db: duckdb.DuckDBPyConnection, name: str, queries: list[str]) -> bool:
    """Unites those of the queries whose marts are published. Tells whether there were any."""
    usable = []
    for query in queries:
        with suppress(duckdb.CatalogException):
            db.sql(query)
            usable.append(f"({query})")
    return bool(usable and db.execute(f"create temp view {name} as {' union all by name '.join(usable)}"))
