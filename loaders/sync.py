"""Loads one source. All its rows, changes and positions commit together, or none do."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from duckdb import DuckDBPyConnection

from loaders.catalog import Source, Table
from loaders.errors import ConnectionLostError, LoadError
from loaders.landing import Counts, Landing
from loaders.mirror import Mirror
from loaders.reader import Reader, Settings

RETRY_PAUSES = (0.5, 2.0)
MOST_PASSES = 4
GUARDED_FROM_ROWS = 100

OnRows = Callable[[Table, int], None]


@dataclass
class TableResult(Counts):
    source: str = ""
    table: str = ""
    method: str = ""
    rows: int = 0
    rejected: int = 0
    checked_at: datetime | None = None

    def add(self, counts: Counts) -> None:
        self.read += counts.read
        self.inserted += counts.inserted
        self.updated += counts.updated
        self.deleted += counts.deleted


def sync_source(
    db: DuckDBPyConnection, source: Source, open_reader: Callable[[], Reader], settings: Settings, on_rows: OnRows
) -> list[TableResult]:
    pauses = list(RETRY_PAUSES)
    while True:
        try:
            # Closing the cursor rolls back whatever has not been committed.
            with closing(open_reader()) as reader, db.cursor() as transaction:
                transaction.begin()
                results = _sync_tables(transaction, source, reader, settings, on_rows)
                transaction.commit()
                return results
        except ConnectionLostError:
            if not pauses:
                raise
            time.sleep(pauses.pop(0))


def _sync_tables(
    db: DuckDBPyConnection, source: Source, reader: Reader, settings: Settings, on_rows: OnRows
) -> list[TableResult]:
    mirrors = [Mirror.open(db, table.identifier) for table in source.tables]
    results = [TableResult(source=source.name, table=table.name) for table in source.tables]
    rows_before = [mirror.count() for mirror in mirrors]
    if settings.full_refresh:
        for mirror in mirrors:
            mirror.shape = ""

    # Without a snapshot, a pass that finds nothing new shows that the one before saw a single moment.
    for _ in range(MOST_PASSES):
        moved = False
        for table, mirror, result in zip(source.tables, mirrors, results, strict=True):
            on_rows(table, 0)
            extract = reader.read(table, mirror)
            counts = Landing(mirror, extract).run(partial(on_rows, table))
            if extract.missing_files and counts.deleted and not settings.allow_mass_delete:
                raise LoadError(
                    f"{source.name}: {extract.missing_files[0]} is gone, and {counts.deleted:,} rows would go with it."
                    " Put it back, or run again with --allow-mass-delete."
                )
            result.add(counts)
            result.method = result.method or extract.method
            moved = moved or counts.changed > 0
        if reader.has_snapshot or not moved:
            break
        reader.start_again()

    for table, mirror, result, before in zip(source.tables, mirrors, results, rows_before, strict=True):
        result.rows, result.checked_at = mirror.count(), mirror.checked_at
        result.rejected = mirror.count_problems(table)
        if before >= GUARDED_FROM_ROWS and result.rows * 2 < before and not settings.allow_mass_delete:
            raise LoadError(
                f"{table} would shrink from {before:,} rows to {result.rows:,}, so nothing of {source.name} was"
                " loaded. If those rows are really gone, run again with --allow-mass-delete."
            )
    return results
