"""The first rows of a table, as they would land."""

from dataclasses import dataclass

import duckdb

from loaders import sql
from loaders.catalog import Table
from loaders.landing.casting import typed_rows_sql
from loaders.landing.extract import FAULT, Reader
from loaders.landing.raw_table import RawTable

ROWS = 5


@dataclass(frozen=True)
class Preview:
    table: Table
    rows: list[tuple[str | None, ...]]


def preview(reader: Reader, table: Table) -> Preview:
    with duckdb.connect() as db:
        extract = reader.read(table, RawTable(db, table.identifier))
        for batch in extract.batches:
            db.register("first_rows", batch.slice(0, 100))
            shown = ", ".join(f"left(cast({sql.name(column.name)} as varchar), 60)" for column in table.columns)
            typed = typed_rows_sql(extract, "first_rows", batch.column_names)
            return Preview(
                table, db.execute(f"select {shown} from ({typed}) where {FAULT} is null limit {ROWS}").fetchall()
            )
    return Preview(table, [])
