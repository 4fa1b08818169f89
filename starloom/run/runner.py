"""A run: load, build, test, publish, export. Each step can be killed and done again."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module

from loaders.errors import SettingError, unknown
from loaders.landing.extract import Settings
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.history.recording import recording
from starloom.history.runs import Run, TableReport
from starloom.outputs.exports import check_exports, write_exports
from starloom.run.load import Loader, OnChange
from starloom.warehouse.migrations import migrate
from starloom.warehouse.problems import count_problems
from starloom.warehouse.relations import drop_abandoned
from starloom.warehouse.state import BuildState, Pending
from starloom.warehouse.targets import open_warehouse
from starloom.warehouse.working_file import open_working_file
from starloom.workspace.folder import Workspace

SHOWN_MODELS = 10


class Runner:
    """Does one command. Afterwards `record` tells how it went, also where it raised.

    dbt takes over a second to import, so only a command that builds or tests does so.
    """

    def __init__(
        self, workspace: Workspace, progress: Progress, *, full_refresh: bool = False, allow_mass_delete: bool = False
    ) -> None:
        self.workspace, self.progress = workspace, progress
        self.full_refresh, self.allow_mass_delete = full_refresh, allow_mass_delete
        self.may_fetch_rates = True
        self.warehouse = open_warehouse(workspace)
        self.record = Run("run")

    def run(self, job: str | None = None) -> Run:
        jobs = self.workspace.config.jobs
        if job is not None and job not in jobs:
            raise SettingError(f"starloom.yml: {unknown('job', job, list(jobs))}")
        with self._recorded("run", job):
            self._bring_up_to_date(jobs[job].sources if job else None)
        return self.record

    def follow(self, sources: Sequence[str]) -> Run:
        """A run for sources whose binlog has moved. It is recorded only if something comes of it."""
        with self._recorded("follow"):
            self._bring_up_to_date(sources)
        return self.record

    def load(self, sources: Sequence[str] | None = None) -> Run:
        with self._recorded("load"), self._state() as state:
            self._load(state, sources)
            self.record.status, self.record.problems = "loaded", self.record.total("failed")
        return self.record

    def publish(self) -> Run:
        """Tests and publishes what plain dbt has built."""
        from starloom.transform.dbt import Dbt

        with self._recorded("publish"):
            check_exports(self.workspace)
            self.progress.step("Testing")
            dbt = Dbt(self.workspace, self.progress)
            with self._state() as state:
                migrate(self.warehouse, state.store)
                state.store.settle_problems(self.workspace.config.source_names)
                self.warehouse.receive(state.store)
            dbt.test()
            self.record.notes += dbt.warnings
            with self._state() as state:
                if stale := state.stale(node for node in dbt.graph.nodes if node.is_in_use):
                    raise _stale_models_error(stale)
                drop_abandoned(self.warehouse, state.store, dbt.graph.nodes, built=state.builds())
                # Which macros and variables dbt built with is unknown, so the next run looks at every model.
                self._publish(state, project=None)
        return self.record

    @contextmanager
    def _recorded(self, command: str, job: str | None = None) -> Iterator[None]:
        """Holds the workspace's lock, and writes the command to the history as it goes."""
        self.record.command, self.record.job = command, job
        with self.workspace.locked(self.progress), recording(self.workspace, self.record, self.progress) as progress:
            self.progress = progress
            self.workspace.prepare()
            yield

    @contextmanager
    def _state(self) -> Iterator[BuildState]:
        """Opens the working file. It must be closed again while dbt runs."""
        with open_working_file(self.workspace) as store:
            yield BuildState(self.warehouse, store)

    def _bring_up_to_date(self, sources: Sequence[str] | None) -> None:
        check_exports(self.workspace)
        project = self.workspace.project_digest
        with self._state() as state, ThreadPoolExecutor(1) as background:
            # A change means a build, so dbt is imported while the source's server scans its other tables.
            self._load(state, sources, on_change=lambda: background.submit(import_module, "starloom.transform.dbt"))
            pending = Pending(everything=True) if self.full_refresh else state.pending(project)
            if not pending and state.is_visible():
                self.record.status = "unchanged"
                self._finish(state)
                return
        if pending:
            self._build(pending)
        else:
            self.record.notes.append(
                f"{self.warehouse.description} was gone, changed or open for writing, so it was published again."
            )
        with self._state() as state:
            self._publish(state, project)

    def _load(self, state: BuildState, sources: Sequence[str] | None, on_change: OnChange = None) -> None:
        workspace = self.workspace
        settings = Settings(workspace.folder, workspace.hash_key, self.full_refresh, self.allow_mass_delete)
        loader = Loader(workspace, settings, self.progress, sources)
        self.progress.step("Loading " + (", ".join(sources or workspace.config.source_names) or "nothing"))
        migrate(self.warehouse, state.store)
        try:
            loader.load(state.store, may_fetch_rates=self.may_fetch_rates, on_change=on_change)
        finally:
            self.record.tables = [TableReport.of(result) for result in loader.results]
            self.record.notes += loader.notes
        self.warehouse.receive(state.store)

    def _build(self, pending: Pending) -> None:
        self.progress.step("Building and testing")
        from starloom.transform.dbt import Dbt

        dbt = Dbt(self.workspace, self.progress)
        if pending.everything:
            with self._state() as state:
                drop_abandoned(self.warehouse, state.store, dbt.graph.nodes, built=state.builds())
        nodes = dbt.graph.in_use if pending.everything else dbt.graph.fed_by(pending.tables)
        dbt.build(nodes, full_refresh=self.full_refresh)
        self.record.notes += dbt.warnings

    def _publish(self, state: BuildState, project: str | None) -> None:
        self.progress.step("Publishing")
        state.publish(project)
        self.record.status = "published"
        self._finish(state)

    def _finish(self, state: BuildState) -> None:
        """Counts the problems, and writes the exports that are due."""
        counts = count_problems(self.warehouse, state.store)
        self.record.problems = sum(counts.values())
        for table in self.record.tables:
            table.problems = counts.get((table.source, table.table), 0)
        self.record.exports = write_exports(state, self.progress)


def _stale_models_error(names: list[str]) -> RunError:
    listed = ", ".join(names[:SHOWN_MODELS]) + (" and more" if names[SHOWN_MODELS:] else "")
    return RunError(
        f"These models would be stale, since dbt has not built them from the last load and their files as they are:"
        f" {listed}. First `dbt build`, or else `starloom run`."
    )
