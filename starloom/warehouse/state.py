"""The build state: the one answer to "is this current?". It joins three records, each of which has one writer.

what was loaded         raw._tables                          the landing step
what was built from it  state._builds, state._invocations    dbt, in macros/state
what readers see        .starloom/published.json             a publish
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime

import duckdb

from loaders import sql
from loaders.landing.raw_table import RawTable
from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.warehouse import SQL
from starloom.warehouse.base import Warehouse
from starloom.warehouse.publications import Load, Publication
from starloom.warehouse.relations import Node, Relation, stored_relations
from starloom.warehouse.working_file import StateKey, WorkingFile

BUILDS, INVOCATIONS = "state._builds", "state._invocations"
CHANGE_LOG_PREFIX = "_changes_"
IS_PRESENT = "_starloom_is_present"


@dataclass(frozen=True)
class Build:
    """A build of a model, seed or snapshot. macros/state/builds.sql describes the fields."""

    number: int
    checksum: str | None
    fingerprint: str | None
    version: int
    written_by: str
    rows_reconsidered: int | None
    rows_rewritten: int | None
    is_published: bool = False
    kind: str = "table"
    inputs: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class BuiltTable:
    """The table or view of a model, seed or snapshot that has been built."""

    node_id: str
    name: str
    """As readers know it."""
    relation: Relation
    build: Build | None
    """None where its rows can change with no new build on record, as a view's do."""

    @property
    def is_merge(self) -> bool:
        return self.build is not None and self.build.kind == "merge"


@dataclass(frozen=True)
class Pending:
    """What lies between the working state and the last publication."""

    everything: bool = False
    """Whether more than rows has changed, so that every model must be looked at."""
    tables: tuple[str, ...] = ()
    """Otherwise, the raw tables whose rows have changed."""

    def __bool__(self) -> bool:
        return self.everything or bool(self.tables)


@dataclass(frozen=True)
class Freshness:
    """What readers see, for those who do not hold the working file."""

    published_at: str | None
    is_behind: bool
    """Whether a load or a build is newer. False while a run or dbt is at work, since it cannot be told then."""
    damage: Message | None = None
    """Why the published warehouse cannot be trusted, if another program has changed it."""


class BuildState:
    def __init__(self, warehouse: Warehouse, store: WorkingFile) -> None:
        self.warehouse, self.store = warehouse, store
        self._publish_mark = StateKey(f"published to {warehouse.description}", str)
        self.merged_rows: dict[tuple[str, str], str] = {}
        """For exports, what `prune` has kept of the merges' logs, by dbt's id and the invocation that a log follows.

        Each is a table in memory with a row per changed key: the model's columns, and IS_PRESENT.
        """

    def loads(self) -> dict[str, Load]:
        """What was loaded, by raw table."""
        return {name: Load(raw.load_id, raw.shape) for name, raw in RawTable.all_loaded(self.store.db).items()}

    def loaded_sources(self) -> set[str]:
        """The sources of starloom.yml that have had a load."""
        workspace, loads = self.warehouse.workspace, self.loads()
        tables = (table for name in workspace.config.source_names for table in workspace.catalog[name].tables)
        return {table.source for table in tables if table.identifier in loads}

    def invocation(self) -> str | None:
        """The id of the last dbt invocation that built anything, Starloom's or the user's."""
        return next((row[0] for row in self.warehouse.select(self.store, "invocation_id", INVOCATIONS)), None)

    def builds(self) -> dict[str, Build]:
        """The builds in force, by dbt's id."""
        return {model: builds[-1] for model, builds in self.build_history().items()}

    def build_history(self) -> dict[str, list[Build]]:
        """Each node's builds, in order, from the one that was in force at the last publish."""
        rows = self.warehouse.select(self.store, SQL["build_columns"], BUILDS)
        history: dict[str, list[Build]] = {}
        for model, input_name, input_version, number, *fields in sorted(rows, key=lambda row: row[3]):
            builds = history.setdefault(model, [])
            if not builds or builds[-1].number != number:
                builds.append(Build(number, *fields))
            if input_name:
                builds[-1].inputs[input_name] = input_version
        return history

    def built_tables(self) -> list[BuiltTable]:
        """Those of the project's relations that exist."""
        warehouse, builds = self.warehouse, self.builds()
        relations = stored_relations(warehouse, self.store)
        kinds = warehouse.kinds(self.store, [relation.built_table(warehouse) for relation in relations.values()])
        tables = []
        for node_id, relation in relations.items():
            if kind := kinds.get(relation.built_table(warehouse)):
                build = builds.get(node_id) if kind == "table" and relation.is_recorded else None
                tables.append(BuiltTable(node_id, relation.table(warehouse), relation, build))
        return tables

    def changed_keys(self, table: BuiltTable, since: Build) -> str | None:
        """A query of the keys that a merge has changed since an earlier build. None unless its log has them all."""
        changes = self._logged_changes(table, since)
        return changes and f"select distinct {', '.join(table.relation.key)} from {changes}"

    def _logged_changes(self, table: BuiltTable, since: Build) -> str | None:
        """The end of a FROM clause for the rows of a merge's log since that build. None if it lacks any."""
        build = table.build
        if not build or not build.fingerprint or build.fingerprint != since.fingerprint:
            return None
        if not (log := self._change_logs().get(build.fingerprint[:12])):
            return None
        # The log has no rows for a version that replaced the table.
        changes = f"{log} where _starloom_version > {since.version}"
        [(versions,)] = self.warehouse.run_sql(self.store, f"select count(distinct _starloom_version) from {changes}")
        return changes if versions and versions == build.version - since.version else None

    def publication(self) -> Publication | None:
        """The last build that passed its tests."""
        return next(iter(self.warehouse.publications.newest_first()), None)

    def pending(self, project: str) -> Pending:
        """What a run must build before it may publish, given the digest of the project as it is now."""
        last, loads = self.publication(), self.loads()
        if not last or (last.project, last.invocation) != (project, self.invocation()):
            return Pending(everything=True)
        if self.is_another_working_file():
            return Pending(everything=True)
        # A table with a new shape changes the views above it. On a server, only a build brings back a lost table.
        if _shapes(loads) != _shapes(last.loads) or not (self.warehouse.builds_in_working_file or self.is_visible()):
            return Pending(everything=True)
        return Pending(tables=tuple(name for name, load in loads.items() if load != last.loads[name]))

    def is_another_working_file(self) -> bool:
        """Whether a server was last published to from another working file, as when this one is new or restored."""
        if self.warehouse.builds_in_working_file:
            return False
        last = self.publication()
        return not last or last.published_at != self.store.get_state(self._publish_mark)

    def is_visible(self) -> bool:
        """Whether readers get the last publication, untouched."""
        last = self.publication()
        return last is not None and self.warehouse.is_intact(last)

    def stale(self, nodes: Collection[Node]) -> list[str]:
        """The names of those that are missing, or were not built from their files and their inputs as they are now."""
        builds = self.builds()
        present = self.warehouse.kinds(self.store, [node.relation.built_table(self.warehouse) for node in nodes])
        versions = {name: load.load_id for name, load in self.loads().items()}
        versions |= {node: build.version for node, build in builds.items()}

        def is_current(node: Node) -> bool:
            if not (build := builds.get(node.id)):
                return node.resource_type != "model"
            holds_its_inputs = all(version == versions.get(name, 0) for name, version in build.inputs.items())
            exists = node.relation.built_table(self.warehouse) in present
            return build.checksum == node.checksum and holds_its_inputs and exists

        return sorted(node.relation.model for node in nodes if not is_current(node))

    def publish(self, project: str | None) -> None:
        """Gives readers what dbt has built."""
        published_at = datetime.now(UTC).isoformat()
        relations = stored_relations(self.warehouse, self.store).items()
        ours = tuple(relation.table(self.warehouse) for node, relation in relations if node.split(".")[1] == "starloom")
        publication = Publication(
            self.warehouse.description, published_at, self.loads(), self.invocation(), project, built_in=ours
        )
        self.warehouse.publish(self.store, publication)
        if not self.warehouse.builds_in_working_file:
            self.store.set_state(self._publish_mark, published_at)
            self._prune_builds()

    def prune(self) -> None:
        """Drops from the working file what only a build needed. Every model in use must be current."""
        self.store.prune_change_logs()
        if self.warehouse.builds_in_working_file:
            if any(export.url for export in self.warehouse.workspace.config.exports):
                self._keep_merged_rows()
            self._prune_builds()

    def _keep_merged_rows(self) -> None:
        history = self.build_history()
        for table in self.built_tables():
            builds = history.get(table.node_id, [])
            if len(builds) > 1 and (changes := self._logged_changes(table, since=builds[0])):
                kept = self.merged_rows[table.node_id, builds[0].written_by] = f"merged.{sql.name(table.node_id)}"
                key = ", ".join(table.relation.key)
                self.store.db.execute(SQL["keep_merged_rows"].format(kept=kept, changes=changes, key=key))

    def _prune_builds(self) -> None:
        """Drops the merges' change logs, and the builds that are no longer in force. A server's publish reads both."""
        prune = SQL["prune_builds"].format(builds=self.warehouse.table(BUILDS), text=self.warehouse.dialect.text_type)
        self.warehouse.run_sql(self.store, *(f"drop table {log}" for log in self._change_logs().values()), prune)

    def _change_logs(self) -> dict[str, str]:
        """The merges' change logs as SQL, by the start of the fingerprint, which macros/merge/change_log.sql names."""
        names = self.warehouse.relations_in(self.store, "state")
        logs = (name for name in names if name.startswith(CHANGE_LOG_PREFIX))
        return {name.rpartition("_")[2]: self.warehouse.table(f"state.{name}") for name in logs}


def read_freshness(warehouse: Warehouse) -> Freshness:
    try:
        visible = warehouse.visible_publication()
    except RunError as error:
        return Freshness(None, is_behind=False, damage=error.message)
    if not visible and warehouse.is_published():
        # The record is lost, or 0.1.0 published it, so there is nothing to compare with.
        return Freshness(None, is_behind=False)
    return Freshness(visible.published_at if visible else None, _is_behind(warehouse, visible))


def _is_behind(warehouse: Warehouse, visible: Publication | None) -> bool:
    path = warehouse.workspace.working_file
    with warehouse.workspace.if_idle() as idle:
        if not idle or not path.exists():
            return False
        try:
            with path.open("rb") as file, duckdb.connect(path, read_only=True) as db:
                state = BuildState(warehouse, WorkingFile(db, file))
                return not visible or (visible.loads, visible.invocation) != (state.loads(), state.invocation())
        except duckdb.Error:
            return False


def _shapes(loads: dict[str, Load]) -> dict[str, str]:
    return {name: load.shape for name, load in loads.items()}
