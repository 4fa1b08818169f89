"""Turns starloom.yml into readers, and loads the sources side by side."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

from duckdb import DuckDBPyConnection

from loaders.catalog import Source, Table
from loaders.errors import LoadError, SettingError, unknown
from loaders.landing.extract import Reader, RowsReader, Settings, text_batch
from loaders.landing.sync import TableResult, sync_source
from loaders.options import FileOptions, SourceOptions
from starloom.common.progress import Progress
from starloom.shop import ecb
from starloom.workspace.config import RatesOptions, with_variables
from starloom.workspace.folder import Workspace

SOURCES_AT_ONCE = 4


@dataclass(frozen=True)
class Task:
    source: Source
    open_reader: Callable[[], Reader]
    settings: Settings


def plan_tasks(workspace: Workspace, names: Sequence[str] | None, settings: Settings) -> list[Task]:
    config, catalog = workspace.config, workspace.catalog
    names = list(dict.fromkeys(config.source_names if names is None else names))
    tasks = []
    for name in names:
        if name not in config.source_names:
            raise SettingError(f"starloom.yml: {unknown('source', name, config.source_names)}")
        if name != "rates":
            options = with_variables(name, config.sources.by_name[name])
            tasks.append(Task(catalog[name], partial(open_source, catalog[name], options, settings), settings))
    if {"opencart", "rates"} & set(names):
        tasks += _shop_settings(workspace, settings)
    return tasks


def open_source(source: Source, options: FileOptions, settings: Settings) -> Reader:
    """Each kind of reader is imported only when a source needs it, to keep the start short."""
    if isinstance(options, SourceOptions) and options.url:
        from loaders.databases import open_database

        return open_database(source, options, settings)
    if source.format == "mt940":
        from loaders.files.statements import StatementReader

        return StatementReader(options, settings)
    if options.sheet and len(source.tables) > 1:
        raise SettingError(
            f"sources.{source.name}.sheet would give all its tables the same rows."
            f" Name a table's sheet as sources.{source.name}.tables.{source.tables[0].name}.from."
        )
    from loaders.files.tables import TableFileReader

    return TableFileReader(options, settings)


def _shop_settings(workspace: Workspace, settings: Settings) -> list[Task]:
    """Settings that affect figures land as rows, so that plain dbt gives the same figures."""
    sources, rates = workspace.config.sources, workspace.catalog["rates"]
    options = with_variables("rates", sources.rates or RatesOptions())
    deliberate = replace(settings, allow_mass_delete=True)

    def listed(source: Source, rows: Sequence[tuple[object, object]]) -> Task:
        names = [column.name for column in source.tables[0].columns]
        columns = [[str(value) for value in column] for column in zip(*rows, strict=True)]
        reader = partial(RowsReader, lambda: text_batch(names, columns) if rows else None, repr(rows))
        return Task(source, reader, deliberate)

    file = rates.only("file")
    return [
        Task(rates.only("ecb"), partial(RowsReader, ecb.history, ecb.history_digest()), settings),
        Task(file, partial(open_source, file, options, settings), settings) if options.path else listed(file, []),
        listed(rates.only("fixed"), [(code, f"{rate:f}") for code, rate in options.fixed.items() if code != "EUR"]),
        listed(
            workspace.catalog["settings"], list(sources.opencart.status_classes.items() if sources.opencart else [])
        ),
    ]


def fetch_rates(
    db: DuckDBPyConnection, workspace: Workspace, settings: Settings, progress: Progress, results: list[TableResult]
) -> list[str]:
    """Follows the other sources, since the orders tell which rates are needed. Returns what went wrong."""
    options = workspace.config.sources.rates
    if not options or not options.url or "shop" not in workspace.domains:
        return []
    from starloom.shop.fetching import RateFetcher

    fetcher = RateFetcher(with_variables("rates", options).url or "", ask_again=settings.full_refresh)
    # What was fetched is history, which even a full refresh keeps.
    task = Task(workspace.catalog["rates"].only("fetched"), lambda: fetcher, replace(settings, full_refresh=False))
    run_tasks(db, [task], progress, results)
    return fetcher.notes


def run_tasks(db: DuckDBPyConnection, tasks: list[Task], progress: Progress, results: list[TableResult]) -> None:
    """Adds to `results` for each source that loads. One that fails does not hold up the others."""
    stop = threading.Event()
    read: Counter[str] = Counter()

    def on_rows(table: Table, rows: int) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        read[str(table)] += rows
        progress.detail(f"{table}: {read[str(table)]:,} rows read")

    pool = ThreadPoolExecutor(SOURCES_AT_ONCE, "load")
    failures: list[Exception] = []
    try:
        for future in [
            pool.submit(sync_source, db, each.source, each.open_reader, each.settings, on_rows) for each in tasks
        ]:
            try:
                results += future.result()
            except (LoadError, SettingError) as failure:
                failures.append(failure)
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)
    if failures:
        kind = SettingError if any(isinstance(failure, SettingError) for failure in failures) else LoadError
        raise kind("\n".join(map(str, failures)))
