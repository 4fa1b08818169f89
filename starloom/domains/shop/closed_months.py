"""Keeps the revenue at which each closed month was published, so that a new rate or status class shows as a change."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import duckdb

from loaders.catalog import Table
from loaders.landing.extract import Extract, Reader, format_value, text_batch, unchanged
from loaders.landing.raw_table import RawTable
from starloom.common.errors import RunError

CLOSED_MONTHS_TABLE = "settings__closed_months"
MART = "marts.monthly_close"
CLOSED_MONTHS_SQL = f"select month_start, reporting_currency, revenue_at_close from {MART} where closed_at is not null"
CLOSING_TABLES = ("settings__closing__history", "settings__general")
"""The raw tables that decide which months are closed, and in what currency."""

Reading = Callable[[str], AbstractContextManager[duckdb.DuckDBPyConnection]]
"""Opens a published table."""


class ClosedMonthsReader(Reader):
    """The reader of raw.settings__closed_months. It only adds rows.

    `closing` stands for the published loads of CLOSING_TABLES, and is None where there is no need to look. It is the
    bookmark, so the published months are read once for each close.
    """

    def __init__(self, closing: str | None, reading: Reading) -> None:
        self.closing, self.reading = closing, reading

    def read(self, table: Table, raw: RawTable) -> Extract:
        if self.closing in (None, raw.bookmark):
            return unchanged(table, raw)
        try:
            with self.reading(MART) as db:
                published = db.execute(CLOSED_MONTHS_SQL).fetchall()
        except (RunError, duckdb.Error):
            # Readers have no such figures now. This run's publish gives them some, and a later load keeps those.
            return unchanged(table, raw)
        kept = raw.db.execute(f"select month_start, currency from {raw.rows}").fetchall() if raw.holds(table) else []
        new_rows = [list(map(format_value, row)) for row in published if row[:2] not in kept]
        names = [column.name for column in table.columns]
        batches = [text_batch(names, zip(*new_rows, strict=True))] if new_rows else []
        return Extract(table, batches, scope_sql="false", bookmark=self.closing)
