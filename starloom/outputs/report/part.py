"""A domain's part of the report. It is three files, each found by its place.

models/marts/DOMAIN/_DOMAIN__exposures.yml
    A dbt exposure. `depends_on` has the marts that the part reads, and `meta` has its `sources` and its `position` on
    the page. The part is shown once a source of such a kind is loaded and the first of those marts is published.
    `optional_marts` in `meta` names any that it reads of another domain, which may not be in use.
domains/DOMAIN/report.sql
    DuckDB queries, each under a line such as `-- name: revenue`. The template has that one as the Query `sql.revenue`.
    A part with figures by period has one named `records`, whose days decide which periods there are, and up to
    when a file is known. The days of one named `later_records` only add periods.
    `$sources` is the list of the sources to show: all of its own, or the one that the reader picks. `$as_of` is the
    day up to which their figures are known.
domains/DOMAIN/templates/report.html
    The macros that report/page.html lists.
"""

from dataclasses import dataclass
from datetime import date
from string import Template
from typing import Any

import duckdb
import yaml

from loaders import sql
from starloom import BUILT_IN_PROJECT
from starloom.common.domains import FOLDER
from starloom.outputs.pages import environment
from starloom.outputs.report.query import NO_DATE, Query


@dataclass(frozen=True)
class Part:
    domain: str
    marts: tuple[str, ...]
    kinds: tuple[str, ...]
    position: int

    def queries(self, db: duckdb.DuckDBPyConnection, sources: list[str], as_of: date) -> dict[str, Query]:
        values = {"sources": f"[{', '.join(map(sql.text, sources))}]", "as_of": f"date '{as_of}'"}
        texts = sql.statements(FOLDER / self.domain / "report.sql").items()
        return {name: Query(db, Template(text.removesuffix(";")).substitute(values), as_of) for name, text in texts}

    def days(self, db: duckdb.DuckDBPyConnection, source: str, query: str) -> list[date]:
        """The days on which one of its sources has records in that query."""
        records = self.queries(db, [source], date.max).get(query)
        return [day for day in records.days if day != NO_DATE] if records else []

    def macros(self, **values: object) -> dict[str, Any]:
        """What its template defines, given those values."""
        return vars(environment.get_template(f"{self.domain}/templates/report.html").make_module(values))


def all_parts() -> list[Part]:
    """Every domain's part, in the order of the page."""
    parts = []
    for domain in (path.parent.name for path in FOLDER.glob("*/report.sql")):
        path = BUILT_IN_PROJECT / f"models/marts/{domain}/_{domain}__exposures.yml"
        [exposure] = yaml.load(path.read_bytes(), yaml.CSafeLoader)["exposures"]
        meta = exposure["config"]["meta"]
        marts = (ref.removeprefix("ref('").removesuffix("')") for ref in exposure["depends_on"])
        parts.append(Part(domain, (*marts, *meta.get("optional_marts", [])), (*meta["sources"],), meta["position"]))
    return sorted(parts, key=lambda part: part.position)
