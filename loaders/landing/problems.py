"""raw._problems, which has a row for each record that cannot land and each remark that needs a person."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from duckdb import DuckDBPyConnection

from loaders import sql
from loaders.landing.raw_table import STATEMENTS
from loaders.messages import Message

ROWS_PER_INSERT = 20_000


@dataclass(frozen=True)
class Remark:
    """What there is to say of a place in a source, such as a row that cannot land or a sheet that is left out."""

    place: str
    message: Message
    is_problem: bool = True
    """Whether it needs a person, and so is filed in raw._problems. `add` shows the others too."""


def file_problems(db: DuckDBPyConnection, source: str, table_name: str, remarks: Iterable[Remark]) -> None:
    """Adds those of the remarks that are problems. A problem of a whole source has an empty `table_name`."""
    rows = ((source, table_name, each.place, *_fields(each.message)) for each in remarks if each.is_problem)
    while some := list(islice(rows, ROWS_PER_INSERT)):
        db.execute(STATEMENTS["file_problems"].format(rows=sql.text(json.dumps(some, ensure_ascii=False))))


def _fields(message: Message) -> tuple[str, ...]:
    facts = json.dumps(message.facts, default=vars, ensure_ascii=False)
    return message.entry.reason, str(message), message.code, facts
