"""A run: load, build, test, publish, export. Each step can be killed and done again."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from loaders.errors import SettingError, unknown
from loaders.landing.extract import Settings
from loaders.landing.sync import TableResult
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.history.recording import recording
from starloom.history.runs import Run, TableReport, stamp
from starloom.outputs.exports import check_exports, write_exports
from starloom.run.load import fetch_rates, plan_tasks, run_tasks
from starloom.warehouse import Warehouse, open_warehouse
from starloom.warehouse.problems import count_problems
from starloom.warehouse.relations import drop_the_abandoned, stale_models
from starloom.warehouse.working_file import WorkingFile, open_working_file
from starloom.workspace.folder import Workspace

if TYPE_CHECKING:
    from starloom.transform.dbt import Dbt


@dataclass(frozen=True)
class Edition:
    """All that a build depends on. While it equals the one last published, there is nothing to do."""

    project: str
    build: str | None
    """The last dbt invocation that built anything, ours or the user's."""
    load_ids: dict[str, int]

    def tables_changed_since(self, published: "Edition | None") -> list[str] | None:
        """None where more has changed than rows."""
        if published is None or (self.project, self.build) != (published.project, published.build):
            return None
        return self.tables_loaded_since(published)

    def tables_loaded_since(self, published: "Edition") -> list[str]:
        return [table for table, load_id in self.load_ids.items() if published.load_ids.get(table) != load_id]


def last_build(warehouse: Warehouse, store: WorkingFile) -> str | None:
    return dict(warehouse.bookkeeping(store, "name, content", "_state")).get("build")


def published_edition(warehouse: Warehouse, store: WorkingFile) -> Edition | None:
    content = store.recall(warehouse.edition_key) if warehouse.is_published() else None
    return Edition(**content) if content else None


class Runner:
    """Does one command. Afterwards `record` tells how it went, also where it raised."""

    def __init__(
        self, workspace: Workspace, progress: Progress, *, full_refresh: bool = False, allow_mass_delete: bool = False
    ) -> None:
        self.workspace, self.progress = workspace, progress
        self.full_refresh, self.allow_mass_delete = full_refresh, allow_mass_delete
        self.may_fetch_rates = True
        self.warehouse = open_warehouse(workspace)
        self.record = Run("run")
        self._project = ""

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
        with self._recorded("load"), open_working_file(self.workspace) as store:
            self._load(store, sources)
            self.record.status, self.record.problems = "loaded", self.record.total("failed")
        return self.record

    def publish(self) -> Run:
        from starloom.transform.dbt import Dbt

        with self._recorded("publish"):
            check_exports(self.workspace)
            self.progress.step("Testing")
            dbt = Dbt(self.workspace, self.progress, self.workspace.working_file)
            dbt.test()
            with open_working_file(self.workspace) as store:
                self._require_current_models(store, dbt)
                drop_the_abandoned(dbt, self.warehouse, store)
                self._publish(store, dbt, all_changes_used=False)
                self._finish(store)
        return self.record

    @contextmanager
    def _recorded(self, command: str, job: str | None = None) -> Iterator[None]:
        self.record.command, self.record.job = command, job
        with self.workspace.locked(self.progress), recording(self.workspace, self.record, self.progress) as progress:
            self.progress = progress
            self.workspace.prepare()
            yield

    def _bring_up_to_date(self, sources: Sequence[str] | None) -> None:
        check_exports(self.workspace)
        with open_working_file(self.workspace) as store:
            self._load(store, sources)
            changed = self._edition(store).tables_changed_since(published_edition(self.warehouse, store))
            if changed == [] and not self.full_refresh:
                self.record.status = "unchanged"
                self._finish(store)
                return

        self.progress.step("Building and testing")
        from starloom.transform.dbt import Dbt

        dbt = Dbt(self.workspace, self.progress, self.workspace.working_file)
        if changed is None:
            with open_working_file(self.workspace) as store:
                drop_the_abandoned(dbt, self.warehouse, store)
                for domain in self.workspace.idle_domains:
                    self.warehouse.drop(store, f"audit.{domain}_problems")
        dbt.build(None if self.full_refresh else changed, full_refresh=self.full_refresh)
        with open_working_file(self.workspace) as store:
            self._publish(store, dbt, all_changes_used=True)
            self._finish(store)

    def _load(self, store: WorkingFile, sources: Sequence[str] | None) -> None:
        settings = Settings(self.workspace.folder, self.workspace.hash_key, self.full_refresh, self.allow_mass_delete)
        tasks = plan_tasks(self.workspace, sources, settings)
        self.progress.step("Loading " + (", ".join(sources or self.workspace.config.source_names) or "nothing"))
        results: list[TableResult] = []
        try:
            run_tasks(store.db, tasks, self.progress, results)
            if self.may_fetch_rates and any(task.source.name == "rates" for task in tasks):
                self.record.notes += fetch_rates(store.db, self.workspace, settings, self.progress, results)
        finally:
            self.record.tables = [_report(result) for result in results]
        store.forget_problems(but_for=self.workspace.config.source_names)
        self.warehouse.receive(store)

    def _require_current_models(self, store: WorkingFile, dbt: "Dbt") -> None:
        published = published_edition(self.warehouse, store)
        changed = self._edition(store).tables_loaded_since(published) if published else None
        if stale := stale_models(dbt, self.warehouse, store, changed):
            raise RunError(
                f"These models would be stale, since dbt has not built them from the last load: {', '.join(stale[:10])}"
                f"{' and more' if stale[10:] else ''}. First `dbt run`, or else `starloom run`."
            )

    def _edition(self, store: WorkingFile) -> Edition:
        # Taken once, before dbt reads the files, so that an edit made during the build is seen by the next run.
        self._project = self._project or f"{self.workspace.project.digest()} {sorted(self.workspace.domains)}"
        return Edition(self._project, last_build(self.warehouse, store), store.load_ids())

    def _publish(self, store: WorkingFile, dbt: "Dbt", *, all_changes_used: bool) -> None:
        self.progress.step("Publishing")
        edition = self._edition(store)
        used = dict(edition.load_ids)
        if not all_changes_used:
            # The user chose what to build, so the next run must look at every model.
            edition = replace(edition, project="")
            rows = sorted(self.warehouse.bookkeeping(store, "version, model, positions", "_models"))
            for positions in {model: positions for _, model, positions in rows}.values():
                used |= {table: min(at, used[table]) for table, at in json.loads(positions).items() if table in used}
        store.prune(used)
        self.record.notes += dbt.warnings
        self.warehouse.publish(store)
        store.remember(self.warehouse.edition_key, asdict(edition))
        self.record.status = "published"

    def _finish(self, store: WorkingFile) -> None:
        counts = count_problems(self.warehouse, store)
        self.record.problems = sum(counts.values())
        for table in self.record.tables:
            table.problems = counts.get((table.source, table.table), 0)
        self.record.exports = write_exports(self.warehouse, store, self.progress)


def _report(result: TableResult) -> TableReport:
    return TableReport(
        source=result.source,
        table=result.table,
        method=result.method,
        read=result.read,
        inserted=result.inserted,
        updated=result.updated,
        deleted=result.deleted,
        succeeded=result.rows,
        failed=result.rejected,
        problems=result.rejected,
        synced_at=stamp(),
        checked_at=stamp(result.checked_at) if result.checked_at else None,
    )
