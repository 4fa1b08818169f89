"""The first rows of a table, as they would land."""

from dataclasses import dataclass

import duckdb

from loaders import sql
from loaders.catalog import Table
from loaders.landing.casting import typed_rows_sql
from loaders.landing.extract import FAULT, Reader
from loaders.landing.raw_table import RawTable

SHOWN_ROWS = 5
# More rows are typed than shown, since those that cannot land are skipped.
SAMPLED_ROWS = 100
SHOWN_CHARACTERS = 60


@dataclass(frozen=True)
class Preview:
    """A table and its first rows, as text."""

    table: Table
    rows: list[tuple[str | None, ...]]


def preview(reader: Reader, table: Table) -> Preview:
    """Reads a table's first batch and types it in an in-memory database, so that nothing is stored."""
    with duckdb.connect() as db:
        extract = reader.read(table, RawTable(db, table.identifier))
        for batch in extract.batches:
            db.register("first_rows", batch.slice(0, SAMPLED_ROWS))
            columns_sql = ", ".join(
                f"left(cast({sql.name(column.name)} as varchar), {SHOWN_CHARACTERS})" for column in table.columns
            )
            typed_sql = typed_rows_sql(extract, "first_rows", batch.column_names)
            query = f"select {columns_sql} from ({typed_sql}) where {FAULT} is null limit {SHOWN_ROWS}"
            return Preview(table, db.execute(query).fetchall())
    return Preview(table, [])
