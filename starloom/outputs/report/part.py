"""A domain's part of the report. It is three files, each found by its place.

models/marts/DOMAIN/_DOMAIN__exposures.yml
    A dbt exposure. `depends_on` has the marts that the part reads, and `meta` has its `source` and its `position` on
    the page. The part is shown once that source is loaded and the first of those marts is published.
    `optional_marts` in `meta` names any that it reads of another domain, which may not be in use.
domains/DOMAIN/report.sql
    DuckDB queries, each under a line such as `-- name: revenue`. The template has that one as the Query `sql.revenue`.
    A part with figures by period has one named `records`, whose days decide which periods there are.
domains/DOMAIN/templates/report.html
    The macros that report/page.html lists.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import duckdb
import yaml

from loaders import sql
from starloom import BUILT_IN_PROJECT
from starloom.common.domains import FOLDER
from starloom.outputs.pages import environment
from starloom.outputs.report.query import Query


@dataclass(frozen=True)
class Part:
    domain: str
    marts: tuple[str, ...]
    source: str
    position: int

    def queries(self, db: duckdb.DuckDBPyConnection) -> dict[str, Query]:
        texts = sql.statements(FOLDER / self.domain / "report.sql")
        return {name: Query(db, text.removesuffix(";")) for name, text in texts.items()}

    def macros(self, **values: object) -> dict[str, Any]:
        """What its template defines, given those values."""
        return vars(environment.get_template(f"{self.domain}/templates/report.html").make_module(values))


def parts_of(domains: Collection[str]) -> list[Part]:
    """The parts that those domains have, in the order of the page."""
    parts = []
    for domain in (each for each in domains if (FOLDER / each / "report.sql").exists()):
        path = BUILT_IN_PROJECT / f"models/marts/{domain}/_{domain}__exposures.yml"
        [exposure] = yaml.load(path.read_bytes(), yaml.CSafeLoader)["exposures"]
        meta = exposure["config"]["meta"]
        marts = (ref.removeprefix("ref('").removesuffix("')") for ref in exposure["depends_on"])
        parts.append(Part(domain, (*marts, *meta.get("optional_marts", [])), meta["source"], meta["position"]))
    return sorted(parts, key=lambda part: part.position)
