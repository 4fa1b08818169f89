"""A run: load, build, test, publish, export. Each step can be killed and done again."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from loaders.errors import SettingError, unknown
from loaders.landing.extract import Settings
from loaders.messages import Message
from starloom.common.errors import PUBLISHED_WITH_STALE_SOURCES, RunError, SourcesError
from starloom.common.progress import Progress
from starloom.history.health import Health
from starloom.history.recording import recording
from starloom.history.runs import History, Run
from starloom.outputs.exports import check_exports, write_exports
from starloom.run.alerts import alerting, reporting_config_faults
from starloom.run.load import Loader, OnChange
from starloom.warehouse import erasure, recovery
from starloom.warehouse.migrations import migrate
from starloom.warehouse.problems import count_problems
from starloom.warehouse.relations import drop_abandoned, refuse_building_in_view
from starloom.warehouse.state import BuildState, Pending
from starloom.warehouse.targets import open_warehouse
from starloom.warehouse.working_file import open_working_file
from starloom.workspace import uploads
from starloom.workspace.folder import Workspace, reserved_names

if TYPE_CHECKING:
    from starloom.transform.dbt import Dbt

SHOWN_MODELS = 10
Amendment = Callable[[BuildState], None]
"""A change to raw that a person has asked for. A run makes it before it loads."""


class Runner:
    """Does one command. Afterwards `record` tells how it went, also where it raised.

    dbt takes over a second to import, so only a command that builds or tests does so.
    """

    def __init__(
        self, workspace: Workspace, progress: Progress, *, full_refresh: bool = False, allow_mass_delete: bool = False
    ) -> None:
        self.workspace, self.progress = workspace, progress
        self.full_refresh, self.allow_mass_delete = full_refresh, allow_mass_delete
        self.may_call_services, self.has_called_a_service = True, False
        self.warehouse, self.health = open_warehouse(workspace), Health(workspace)
        self.record = Run("run")
        self.replaced_uploads = uploads.replaced(workspace)
        """They are listed now, since what replaces one after starloom.yml was read is not what this run loads."""

    def run(self, job: str | None = None) -> Run:
        jobs = self.workspace.config.jobs
        with reporting_config_faults(self.workspace.folder):
            if job is not None and job not in jobs:
                raise SettingError("config_invalid", reason=unknown("job", job, list(jobs)))
        return self.update("run", jobs[job].sources if job else None, job)

    def update(
        self, command: str, sources: Sequence[str] | None, job: str | None = None, amend: Amendment | None = None
    ) -> Run:
        """Loads those sources, or all, and brings what readers see up to date. The history knows it as `command`."""
        with self._recorded(command, job):
            check_exports(self.workspace)
            project = self.workspace.project_digest
            with self._state() as state, ThreadPoolExecutor(1) as background:
                if amend:
                    migrate(self.warehouse, state.store)
                    amend(state)
                # A change means a build, so dbt parses while the other tables load. The build tells of any fault.
                loader = self._load(state, sources, project, cache(lambda: background.submit(self._dbt, Progress())))
                pending = Pending(everything=True) if self.full_refresh else state.pending(project)
                is_visible = not pending and state.is_visible()
                if is_visible and not erasure.is_due(state.store):
                    self.record.status = "unchanged"
                    self._finish(state)
            if pending:
                self._build(pending)
            elif not is_visible:
                self.record.notes.append(Message("published_again", warehouse=self.warehouse.description))
            if not self.record.found_nothing:
                self._publish(project)
            if loader.stale:
                causes = [Message("source_is_stale", **vars(each), age=each.age) for each in loader.stale]
                raise SourcesError(Message("published_but_for", causes=causes), PUBLISHED_WITH_STALE_SOURCES)
        return self.record

    def load(self, sources: Sequence[str] | None = None) -> Run:
        with self._recorded("load"):
            with self._state() as state:
                loader = self._load(state, sources)
            loader.raise_failures()
            self.record.status, self.record.problems = "loaded", self.record.total("failed")
        return self.record

    def publish(self) -> Run:
        """Tests and publishes what plain dbt has built."""
        with self._recorded("publish"):
            check_exports(self.workspace)
            self.progress.step("Testing")
            dbt = self._dbt(self.progress)
            refuse_building_in_view(self.warehouse, dbt.graph.nodes)
            with self._state() as state:
                migrate(self.warehouse, state.store)
                state.store.settle_problems(self.workspace.config.source_names)
                self.warehouse.receive(state.store)
            dbt.test()
            self.record.notes += dbt.warnings
            with self._state() as state:
                if stale := state.stale([node for node in dbt.graph.nodes if node.is_in_use]):
                    raise RunError(
                        "models_not_built", models=stale[:SHOWN_MODELS], more=" and more" * (len(stale) > SHOWN_MODELS)
                    )
                drop_abandoned(self.warehouse, state.store, dbt.graph.nodes, built=state.builds())
            # Which macros and variables dbt built with is unknown, so the next run looks at every model.
            self._publish(project=None)
        return self.record

    @contextmanager
    def _recorded(self, command: str, job: str | None = None) -> Iterator[None]:
        """Holds the workspace's lock, writes the command to the history as it goes, and tells of its failure."""
        workspace, record = self.workspace, self.record
        record.command, record.job = command, job
        with workspace.locked(self.progress):
            was_killed = History(workspace).close_abandoned("running")
            with recording(workspace, record, self.progress) as self.progress, alerting(workspace, record, was_killed):
                workspace.prepare()
                recovery.restore_working_file(self.warehouse)
                yield

    @contextmanager
    def _state(self) -> Iterator[BuildState]:
        """Opens the working file. It must be closed again while dbt runs."""
        with open_working_file(self.workspace) as store:
            yield BuildState(self.warehouse, store)

    def _load(
        self, state: BuildState, sources: Sequence[str] | None, project: str | None = None, on_change: OnChange = None
    ) -> Loader:
        """A source that fails is left stale, unless readers would then get no figures for it, or none at all."""
        workspace = self.workspace
        migrate(self.warehouse, state.store)
        if was_restored := state.store.get_state(recovery.WAS_RESTORED):
            self.record.notes.append(recovery.NOTE)
            self.full_refresh, sources = True, None
        if recovery.take_history_from_the_server(state):
            self.record.notes.append(recovery.SERVER_NOTE)
        settings = Settings(workspace.folder, workspace.hash_key, self.full_refresh, self.allow_mass_delete)
        loader = Loader(workspace, settings, self.progress, sources)
        loader.on_change = on_change
        lost = recovery.sources_only_on_the_server(state)
        loader.also_load(lost)
        self.progress.step(Message("loading" if loader.names else "loading_nothing", sources=loader.names))
        if self.full_refresh:
            erasure.set_due(state.store)
        try:
            loader.load(state, may_call_services=self.may_call_services)
            loader.before_the_build(state, project)
        finally:
            self.record.tables = loader.results
            self.record.notes += loader.notes
            self.has_called_a_service = loader.has_called_a_service
        if was_restored:
            state.store.set_state(recovery.WAS_RESTORED, False)
        loaded = [name for name in loader.names if name not in loader.failures]
        uploads.delete_replaced(file for file in self.replaced_uploads if file.parent.name in loaded)
        self.health.record_load(loader.names, self.record.tables, loader.stale)
        if loader.failures.keys() & lost or not state.loaded_sources() - reserved_names():
            loader.raise_failures()
        for name in loader.failures:
            self.progress.step(Message("source_left_stale", source=name))
        self._drop_unwanted_tables(state, loaded)
        self.warehouse.receive(state.store)
        return loader

    def _drop_unwanted_tables(self, state: BuildState, loaded_sources: list[str]) -> None:
        """Drops what starloom.yml has turned off, and in a full refresh what a source's YAML no longer has."""
        workspace = self.workspace
        wanted = {table.identifier for source in workspace.catalog.values() for table in source.stored_tables}
        described = {table.identifier for source in workspace.catalog.values() for table in source.switched_off}
        prefixes = tuple(f"{name}__" for name in loaded_sources if self.full_refresh)
        if unwanted := [
            name for name in state.loads().keys() - wanted if name in described or name.startswith(prefixes)
        ]:
            erasure.drop_raw_tables(self.warehouse, state.store, unwanted)
            self.health.forget_tables(unwanted)

    def _dbt(self, progress: Progress) -> "Dbt":
        from starloom.transform.dbt import Dbt

        return Dbt(self.workspace, progress)

    def _build(self, pending: Pending) -> None:
        self.progress.step("Building and testing")
        dbt = self._dbt(self.progress)
        if pending.everything:
            refuse_building_in_view(self.warehouse, dbt.graph.nodes)
            with self._state() as state:
                drop_abandoned(self.warehouse, state.store, dbt.graph.nodes, built=state.builds())
        nodes = dbt.graph.in_use if pending.everything else dbt.graph.fed_by(pending.tables)
        dbt.build(nodes, full_refresh=self.full_refresh)
        self.record.notes += dbt.warnings

    def _publish(self, project: str | None) -> None:
        self.progress.step("Publishing")
        with self._state() as state:
            state.prune()
            if not erasure.is_due(state.store):
                self._give_to_readers(state, project)
                return
        erasure.erase(self.workspace)
        History(self.workspace).redact_failures()
        with self._state() as state:
            self._give_to_readers(state, project)

    def _give_to_readers(self, state: BuildState, project: str | None) -> None:
        state.publish(project)
        if erasure.is_due(state.store):
            erasure.set_due(state.store, False)
        self.record.status = "published"
        self._finish(state)

    def _finish(self, state: BuildState) -> None:
        """Records what readers see, and writes the exports that are due."""
        counts = count_problems(self.warehouse, state.store)
        self.record.problems = sum(counts.values())
        for table in self.record.tables:
            table.problems = counts.get((table.source, table.table), 0)
        self.health.record_publish(counts)
        write_exports(state, self.progress, self.record.exports, self.record.notes)
