"""The published audit.problems."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import duckdb

from loaders import sql
from loaders.messages import Message
from starloom.warehouse import SQL
from starloom.warehouse.base import Warehouse
from starloom.warehouse.working_file import STALE, WorkingFile

TABLE = "audit.problems"
WORDED_COLUMNS = "source, table_name, record, reason, detail"


class Problem(NamedTuple):
    source: str
    table: str
    """Empty for a problem of a whole source."""
    record: str
    reason: str
    detail: str
    code: str | None
    """None in what format 1 or 2 published."""
    facts: str | None

    @property
    def is_staleness(self) -> bool:
        return self.reason == STALE

    @property
    def message(self) -> Message:
        if not self.code:
            return Message("earlier_text", text=self.detail)
        return Message(self.code, **json.loads(self.facts or "{}"))


def count_problems(warehouse: Warehouse, store: WorkingFile | None = None) -> dict[tuple[str, str], int]:
    """The number of problems by source and table. A run passes its working file."""
    if not warehouse.is_published():
        return {}
    with warehouse.reading_built_in([TABLE], store) as db:
        counted = db.execute("select source, table_name, count(*) from problems group by all").fetchall()
    return {(source, table): count for source, table, count in counted}


def kinds_of_problem(warehouse: Warehouse) -> dict[Problem, int]:
    """An example of each reason in each table, with how many problems are like it. The commonest come first."""
    with list_problems(warehouse) as problems:
        kinds = problems.query("listed", SQL["kinds_of_problem"])
        return {Problem(*example): count for *example, count in kinds.fetchall()}


@contextmanager
def list_problems(warehouse: Warehouse, source: str = "") -> Iterator[duckdb.DuckDBPyRelation]:
    """The problems of one source or of all, as the fields of Problem."""
    with warehouse.reading_built_in([TABLE]) as db:
        yield db.sql(SQL["problems"].format(worded_columns=WORDED_COLUMNS, source=sql.text(source)))
