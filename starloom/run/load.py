"""The load step: turns starloom.yml into readers, and loads the sources side by side. Each fails alone."""

import logging
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

import duckdb

from loaders.catalog import Column, Table
from loaders.errors import LoadError, SettingError, unknown
from loaders.landing import raw_table
from loaders.landing.extract import Settings
from loaders.landing.fingerprint import Fingerprint
from loaders.landing.problems import Remark, file_problems
from loaders.landing.step import TableReport
from loaders.landing.sync import sync_source
from loaders.messages import Message
from starloom.common.domains import domain_modules
from starloom.common.errors import RunError, SourcesError, describe
from starloom.common.progress import Progress
from starloom.history.health import StaleSource
from starloom.run.domain_steps import LoadSteps
from starloom.warehouse.state import BuildState
from starloom.warehouse.working_file import WorkingFile, database_of
from starloom.workspace.config import KINDS, with_variables
from starloom.workspace.folder import Workspace
from starloom.workspace.readers import LoadTask, database_digest, is_one_database, open_reader, reads_backups

SOURCES_AT_ONCE = 4
OnChange = Callable[[], object] | None
"""Called as soon as a load is known to change rows, while the rest is still being read."""


class Loader:
    """Loads the named sources, or all. Afterwards its attributes tell how that went."""

    def __init__(
        self, workspace: Workspace, settings: Settings, progress: Progress, names: Sequence[str] | None = None
    ) -> None:
        self.workspace, self.settings, self.progress = workspace, settings, progress
        known = workspace.config.source_names
        self.names = list(dict.fromkeys(known if names is None else names))
        for name in self.names:
            if name not in known:
                raise SettingError("config_invalid", reason=unknown("source", name, known))
        self.tasks: list[LoadTask] = []
        self.results: list[TableReport] = []
        self.failures: dict[str, Exception] = {}
        """Why a source did not load, by its name."""
        self.stale: list[StaleSource] = []
        self.notes: list[Message] = []
        """What went wrong without stopping a source."""
        self.has_called_a_service, self._stopping = False, threading.Event()
        self.on_change: OnChange = None
        self.steps: list[LoadSteps] = [
            module.Steps(workspace, settings, self.notes) for module in domain_modules("loading").values()
        ]

    def load(self, state: BuildState, may_call_services: bool) -> None:
        store, known = state.store, self.workspace.config.source_names
        for steps in self.steps:
            steps.before_the_load(state)
        # A source whose YAML has gained a column or a history is loaded by any job, since models would find it empty.
        outdated = {table.source for table, _ in self._missing_columns(store)} | self._lacking_a_history(store)
        self.also_load(name for name in known if name in outdated)
        self.names = self.workspace.config.sources.with_included(self.names)
        self.tasks = self._plan()
        self._fit_limits(store)
        self._run(store, self.tasks)
        store.set_limits()
        loaded = [result for result in self.results if result.source not in self.failures]
        later = [task for steps in self.steps for task in steps.after(loaded)]
        for task in (task for task in later if may_call_services or not task.calls_a_service):
            self._run(store, [task])
            self.has_called_a_service |= task.calls_a_service
        self.stale = [
            StaleSource(name, describe(error), self._last_good_load(store, name))
            for name, error in self.failures.items()
        ]
        store.mark_stale(self.names, {each.source: each.problem for each in self.stale})
        self._report_doubles(store)
        store.settle_problems(known)
        for table, column in self._missing_columns(store) if outdated else ():
            with store.transaction():
                raw_table.add_empty_column(store.db, table, column)

    def before_the_build(self, state: BuildState, project: str | None) -> None:
        """Follows `load`. `project` is the digest of the project that will be built, if one will."""
        for task in (task for steps in self.steps for task in steps.before_the_build(state, project)):
            self._run(state.store, [task])
            if failure := self.failures.get(task.source.name):
                raise RunError(describe(failure))

    def also_load(self, names: Iterable[str]) -> None:
        self.names = list(dict.fromkeys([*self.names, *names]))

    def raise_failures(self) -> None:
        """Raises the failures as one error, if there are any."""
        if self.failures:
            is_a_setting = any(isinstance(failure, SettingError) for failure in self.failures.values())
            causes = [describe(failure) for failure in self.failures.values()]
            raise SourcesError(Message("several_faults", faults=causes), 2 if is_a_setting else 1)

    def _watch(self, counts: TableReport) -> None:
        """Reports the rows read so far, and ends a load's thread once the run is stopping."""
        if self._stopping.is_set():
            raise KeyboardInterrupt
        table = f"{counts.source}.{counts.table}"
        self.progress.detail(Message("reading_at_row" if counts.read else "reading", table=table, row=counts.read))
        if counts.changed and self.on_change:
            self.on_change()

    def _report_doubles(self, store: WorkingFile) -> None:
        """Files a problem for each source that has the rows of another of its kind."""
        catalog, of_kind = self.workspace.catalog, self.workspace.config.sources.of_kind
        fingerprint = cache(lambda name: Fingerprint.of(store.db, catalog[name], None))
        with store.transaction():
            store.db.execute("delete from raw._problems where code = 'source_counts_twice'")
            for first, second in (pair for kind in KINDS for pair in combinations(of_kind(kind), 2)):
                if is_one_database(fingerprint(first), fingerprint(second)):
                    twice = Message("source_counts_twice", source=second, other=first, label=catalog[first].labels.kind)
                    file_problems(store.db, second, "", [Remark(first, twice)])

    def _last_good_load(self, store: WorkingFile, source: str) -> str | None:
        loaded = raw_table.RawTable.all_loaded(store.db)
        raw_tables = (loaded.get(table.identifier) for table in self.workspace.catalog[source].tables)
        # The oldest counts, since the tables of one source can load apart.
        oldest = min((raw.synced_at for raw in raw_tables if raw and raw.synced_at), default=None)
        return raw_table.stamp(oldest) if oldest else None

    def _missing_columns(self, store: WorkingFile) -> list[tuple[Table, Column]]:
        sources = (source for source in self.workspace.catalog.values() if source.name != "starloom")
        return raw_table.missing_columns(store.db, (table for source in sources for table in source.tables))

    def _lacking_a_history(self, store: WorkingFile) -> set[str]:
        loaded = raw_table.RawTable.all_loaded(store.db)
        tables = (table for source in self.workspace.catalog.values() for table in source.tables if table.history)
        return {
            each.source for each in tables if each.identifier in loaded and each.history_table.identifier not in loaded
        }

    def _fit_limits(self, store: WorkingFile) -> None:
        """Lowers DuckDB's limits for the tasks.

        A first load is a bulk insert, which uses one thread anyway. A second would only spin, and slow the thread
        that reads a database or a backup. With less memory, a load that compares a whole backup stays under 1 GB.
        """
        loaded = raw_table.RawTable.all_loaded(store.db)
        tables = (table for task in self.tasks for table in task.source.tables)
        is_first_load = self.settings.full_refresh or not any(table.identifier in loaded for table in tables)
        has_backups = any(task.reads_backups for task in self.tasks)
        has_reader = has_backups or any(task.database not in (None, "files") for task in self.tasks)
        store.set_limits(threads=1 if is_first_load and has_reader else None, memory="400MB" if has_backups else None)

    def _plan(self) -> list[LoadTask]:
        workspace, tasks = self.workspace, []
        for name in self.names:
            if own_tasks := [task for steps in self.steps for task in steps.in_place_of(name)]:
                tasks += own_tasks
                continue
            source = workspace.catalog[name]
            try:
                options = with_variables(name, workspace.config.sources.by_name[name])
            except SettingError as error:
                self.failures[name] = error
                continue
            reader = partial(open_reader, source, options, self.settings)
            is_backup = reads_backups(source, options, workspace.folder)
            tasks.append(LoadTask(source, reader, self.settings, database_digest(options), is_backup))
        return tasks + [task for steps in self.steps for task in steps.with_every_job()]

    def _run(self, store: WorkingFile, tasks: list[LoadTask]) -> None:
        last_databases = {task.source.name: store.get_state(database_of(task.source.name)) for task in tasks}
        pool = ThreadPoolExecutor(SOURCES_AT_ONCE, "load")
        try:
            futures = []
            for task in tasks:
                is_another = last_databases[task.source.name] not in (None, task.database)
                full_refresh = task.settings.full_refresh and not any(each.append_only for each in task.source.tables)
                settings = replace(task.settings, is_another_database=is_another, full_refresh=full_refresh)
                futures.append(pool.submit(sync_source, store.db, task.source, task.open_reader, settings, self._watch))
            for task, future in zip(tasks, futures, strict=True):
                name = task.source.name
                try:
                    self.results += future.result()
                except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException):
                    # The working file is at fault, as on a full disk, and no source can land.
                    raise
                except Exception as error:
                    if not isinstance(error, LoadError | SettingError | OSError):
                        logging.getLogger("starloom").exception("Loading %s failed unexpectedly.", name)
                    self.failures.setdefault(name, error)
                else:
                    if task.database and task.database != last_databases[name]:
                        store.set_state(database_of(name), task.database)
        except BaseException:
            self._stopping.set()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
