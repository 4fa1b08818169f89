"""The load step: turns starloom.yml into readers, and loads the sources side by side."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from loaders.catalog import Column, Table
from loaders.errors import LoadError, SettingError, unknown
from loaders.landing import raw_table
from loaders.landing.extract import Settings
from loaders.landing.sync import Observer, TableResult, sync_source
from loaders.readers import LoadTask, database_digest, open_reader
from starloom.common.progress import Progress
from starloom.shop.tasks import fetching_task, settings_tasks
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.config import with_variables
from starloom.workspace.folder import Workspace

SOURCES_AT_ONCE = 4

OnChange = Callable[[], object] | None
"""Called as soon as a load is known to change rows that were there, while the rest is still being read."""


class _Observer(Observer):
    """Reports the rows read, and ends a load's thread once `stop` is set."""

    def __init__(self, progress: Progress, on_change: OnChange) -> None:
        self.progress, self.report_change = progress, on_change
        self.stop = threading.Event()
        self.rows_read: Counter[str] = Counter()

    def on_rows(self, table: Table, rows: int) -> None:
        if self.stop.is_set():
            raise KeyboardInterrupt
        self.rows_read[str(table)] += rows
        self.progress.detail(f"{table}: {self.rows_read[str(table)]:,} rows read")

    def on_change(self) -> None:
        if self.report_change:
            self.report_change()


class Loader:
    """Loads the named sources, or all. `results` has the tables of each source that loaded, also after a failure."""

    def __init__(
        self, workspace: Workspace, settings: Settings, progress: Progress, names: Sequence[str] | None = None
    ) -> None:
        self.workspace, self.settings, self.progress = workspace, settings, progress
        self.names = list(dict.fromkeys(workspace.config.source_names if names is None else names))
        self.tasks = self._plan(self.names)
        self.results: list[TableResult] = []
        self.notes: list[str] = []
        """What went wrong without stopping the load."""

    def load(self, store: WorkingFile, *, may_fetch_rates: bool, on_change: OnChange = None) -> None:
        observer = _Observer(self.progress, on_change)
        # A source whose YAML has gained a column is loaded by any job, since models would find that column empty.
        outdated = {table.source for table, _ in self._missing_columns(store)}
        others = [name for name in self.workspace.config.source_names if name in outdated and name not in self.names]
        tasks = self._plan(self.names + others) if others else self.tasks
        try:
            with store.on_the_callers_thread() if self._is_first_load(store) else nullcontext():
                self._run(store, tasks, observer)
            # Rates are fetched last, since the orders tell which are needed.
            has_rates = any(task.source.name == "rates" for task in tasks)
            if may_fetch_rates and has_rates and (task := fetching_task(self.workspace, self.settings, self.notes)):
                self._run(store, [task], observer)
        except (LoadError, SettingError):
            store.settle_problems(self.workspace.config.source_names)
            raise
        store.settle_problems(self.workspace.config.source_names)
        for table, column in self._missing_columns(store) if outdated else ():
            with store.transaction():
                raw_table.add_empty_column(store.db, table, column)

    def _missing_columns(self, store: WorkingFile) -> list[tuple[Table, Column]]:
        sources = (source for source in self.workspace.catalog.values() if source.name != "starloom")
        return raw_table.missing_columns(store.db, (table for source in sources for table in source.tables))

    def _is_first_load(self, store: WorkingFile) -> bool:
        loaded = raw_table.RawTable.all_loaded(store.db)
        tables = (table for task in self.tasks for table in task.source.tables)
        return self.settings.full_refresh or not any(table.identifier in loaded for table in tables)

    def _plan(self, names: list[str]) -> list[LoadTask]:
        config, tasks = self.workspace.config, []
        for name in names:
            if name not in config.source_names:
                raise SettingError(f"starloom.yml: {unknown('source', name, config.source_names)}")
            if name != "rates":
                source, options = self.workspace.catalog[name], with_variables(name, config.sources.by_name[name])
                reader = partial(open_reader, source, options, self.settings)
                tasks.append(LoadTask(source, reader, self.settings, database_digest(options)))
        if {"opencart", "rates"} & set(names):
            tasks += settings_tasks(self.workspace, self.settings)
        return tasks

    def _run(self, store: WorkingFile, tasks: list[LoadTask], observer: _Observer) -> None:
        """A source that fails does not hold up the others. Their failures are raised together at the end."""
        last_databases = {task.source.name: store.recall(f"database of {task.source.name}") for task in tasks}
        settings = [
            replace(task.settings, is_another_database=last_databases[task.source.name] not in (None, task.database))
            for task in tasks
        ]
        pool = ThreadPoolExecutor(SOURCES_AT_ONCE, "load")
        failures: list[Exception] = []
        try:
            futures = [
                pool.submit(sync_source, store.db, task.source, task.open_reader, task_settings, observer)
                for task, task_settings in zip(tasks, settings, strict=True)
            ]
            for task, future in zip(tasks, futures, strict=True):
                try:
                    self.results += future.result()
                    if task.database and task.database != last_databases[task.source.name]:
                        store.remember(f"database of {task.source.name}", task.database)
                except (LoadError, SettingError) as failure:
                    failures.append(failure)
        except BaseException:
            observer.stop.set()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if failures:
            kind = SettingError if any(isinstance(failure, SettingError) for failure in failures) else LoadError
            raise kind("\n".join(map(str, failures)))
