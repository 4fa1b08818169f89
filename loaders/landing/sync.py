"""Loads one source. All its rows, changes and bookmarks commit together, or none do."""

from collections.abc import Callable
from contextlib import closing

from duckdb import DuckDBPyConnection
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from loaders.catalog import Source, Table
from loaders.errors import ConnectionLostError, LoadError, NotFoundError
from loaders.landing import raw_table
from loaders.landing.extract import Reader, Settings, read_table
from loaders.landing.fingerprint import Fingerprint, hold_back_if_wrong
from loaders.landing.history import keep_history
from loaders.landing.raw_table import RawTable, stamp
from loaders.landing.step import Landing, TableReport, Watcher

MOST_PASSES = 4
"""How often a source with no snapshot is read in one load, while it keeps changing."""
GUARDED_FROM_ROWS = 100
"""The size from which a table may not lose over half its rows without --allow-mass-delete."""
THREE_ATTEMPTS, BACKOFF = stop_after_attempt(3), wait_exponential(multiplier=0.5, exp_base=4)
"""How a read that may work next time is retried: after half a second, and then after two seconds."""


@retry(retry=retry_if_exception_type(ConnectionLostError), stop=THREE_ATTEMPTS, wait=BACKOFF, reraise=True)
def sync_source(
    db: DuckDBPyConnection, source: Source, open_reader: Callable[[], Reader], settings: Settings, watch: Watcher
) -> list[TableReport]:
    """Brings the source's raw tables up to date. After a lost connection it starts again, twice at most."""
    # Closing the cursor rolls back whatever has not been committed.
    with closing(open_reader()) as reader, db.cursor() as transaction:
        transaction.begin()
        try:
            results = _sync_tables(transaction, source, reader, settings, watch)
        except NotFoundError:
            # A table or a column is often missing because this is another database, or an older version of it.
            if not settings.allow_mass_delete:
                hold_back_if_wrong(transaction, source, Fingerprint.read(reader, source), reader.file)
            raise
        transaction.commit()
        return results


def _sync_tables(
    db: DuckDBPyConnection, source: Source, reader: Reader, settings: Settings, watch: Watcher
) -> list[TableReport]:
    loaded = RawTable.all_loaded(db)
    raw_tables = [loaded.get(table.identifier) or RawTable(db, table.identifier) for table in source.tables]
    results = [TableReport(source=source.name, table=table.name) for table in source.tables]
    rows_before = [raw.count() for raw in raw_tables]
    if settings.full_refresh:
        for raw in raw_tables:
            raw.shape = ""

    # Without a snapshot, a pass that finds nothing new shows that the one before it saw a single moment.
    for _ in range(MOST_PASSES):
        changed_before = sum(result.changed for result in results)
        for table, raw, result in zip(source.tables, raw_tables, results, strict=True):
            watch(result)
            extract = read_table(reader, table, raw)
            Landing(raw, extract, result, watch).run()
            if extract.missing_files and result.deleted and not settings.allow_mass_delete:
                raise LoadError("file_is_gone", source=source.name, file=extract.missing_files[0], rows=result.deleted)
            result.method = result.method or extract.method
            watch(result)
        if reader.has_snapshot or changed_before == sum(result.changed for result in results):
            break
        reader.start_again()

    # A live database that left most rows as they were is the same one, so an ordinary load needs no fingerprint.
    changes = [(result.changed, before) for result, before in zip(results, rows_before, strict=True) if result.changed]
    may_be_wrong = any(reader.file or 2 * changed >= before for changed, before in changes)
    theirs = Fingerprint.of(db, source, reader.dumped_at) if reader.file or may_be_wrong else Fingerprint()
    if may_be_wrong and not settings.allow_mass_delete:
        hold_back_if_wrong(db, source, theirs, reader.file)
    for table, raw, result, before in zip(source.tables, raw_tables, results, rows_before, strict=True):
        result.succeeded, result.failed = raw.count(), raw.count_problems(table)
        result.problems, result.synced_at, result.checked_at = result.failed, stamp(), stamp(raw.checked_at)
        result.file, result.reaches = reader.file, stamp(theirs.reaches) if reader.file and theirs.reaches else None
        if not settings.allow_mass_delete and not table.may_empty:
            is_emptied = reader.is_edited_by_hand and before > 0 and result.succeeded == 0
            if is_emptied or (before >= GUARDED_FROM_ROWS and result.succeeded * 2 < before):
                raise _mass_delete_error(raw, table, before, result)
            if settings.is_another_database and (differing := result.updated + result.deleted) * 2 > before:
                raise LoadError("another_database", source=source.name, table=table, differing=differing, rows=before)
    histories, loaded_at = [], raw_table.utc_now()
    for table, raw in zip(source.tables, raw_tables, strict=True):
        if table.history:
            histories.append(RawTable.open(db, table.history_table.identifier))
            keep_history(table, raw, histories[-1], loaded_at)
    raw_table.save(raw_tables + histories)
    return results


def _mass_delete_error(raw: RawTable, table: Table, rows_before: int, result: TableReport) -> LoadError:
    """The refusal of a table that loses too many rows."""
    facts = {"source": table.source, "table": table, "before": rows_before, "after": result.succeeded}
    if not result.failed:
        return LoadError("table_would_shrink", **facts)
    commonest = raw.scalar(f"select mode(reason) from raw._problems where {raw_table.problems_of(table)}")
    return LoadError("table_would_shrink_by_problems", rejected=result.failed, reason=commonest, **facts)
