"""raw._problems, which has a row for each record that cannot land and each remark that needs a person."""

import json
from collections.abc import Iterable
from itertools import islice

from duckdb import DuckDBPyConnection

from loaders.landing.extract import Remark, text_batch

COLUMNS = ("source", "table_name", "record", "reason", "detail", "code", "facts")
ROWS_PER_INSERT = 20_000


def file_problems(db: DuckDBPyConnection, source: str, table_name: str, remarks: Iterable[Remark]) -> None:
    """Adds those of the remarks that are problems. A problem of a whole source has an empty `table_name`."""
    rows = ((source, table_name, *_fields(remark)) for remark in remarks if remark.is_problem)
    while some := list(islice(rows, ROWS_PER_INSERT)):
        db.register("new_problems", text_batch(COLUMNS, zip(*some, strict=True)))
        db.execute("insert into raw._problems by name from new_problems")
        db.unregister("new_problems")


def _fields(remark: Remark) -> tuple[str, ...]:
    message = remark.message
    facts = json.dumps(message.facts, default=vars, ensure_ascii=False)
    # A database's row has no place, which leaves the comma of "{place}, " at the start.
    return remark.place, message.entry.reason, str(message).removeprefix(", "), message.code, facts
