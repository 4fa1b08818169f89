"""Rows in DuckDB that are to go to a database server."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import duckdb

from loaders import sql
from loaders.resources import read_data

TEXT_WIDTHS = (64, 255)
ROWS_PER_BATCH = 10_000
TYPES = read_data(__file__, "types.yml")


def is_decimal(kind: str) -> bool:
    return bool(re.fullmatch(r"decimal\(.*\)", kind))


@dataclass(frozen=True)
class Rows:
    db: duckdb.DuckDBPyConnection
    query: str
    key: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    """The columns that hold the key of another table, and that models therefore look rows up by."""

    @cached_property
    def types(self) -> dict[str, str]:
        rows = self.db.sql(self.query)
        return {name: str(kind).lower() for name, kind in zip(rows.columns, rows.types, strict=True)}

    @cached_property
    def text_widths(self) -> dict[str, int | None]:
        """For each column of text, the least of TEXT_WIDTHS that its values fit. None if they fit none."""
        if not (texts := [name for name, kind in self.types.items() if kind == "varchar"]):
            return {}
        lengths = ", ".join(f"coalesce(max(length({sql.name(name)})), 0)" for name in texts)
        [longest] = self.db.execute(f"select {lengths} from ({self.query})").fetchall()
        fitting = (next((width for width in TEXT_WIDTHS if length <= width), None) for length in longest)
        return dict(zip(texts, fitting, strict=True))


def text_batches(db: duckdb.DuckDBPyConnection, query: str, size: int = ROWS_PER_BATCH) -> Iterator[list[str]]:
    """The values of a query that has one column, some at a time."""
    result = db.execute(query)
    while fetched := result.fetchmany(size):
        yield [text for (text,) in fetched]
