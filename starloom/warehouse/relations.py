"""The tables and views that dbt builds. They are stored between runs, so that those left behind can be dropped."""

from collections.abc import Collection
from dataclasses import dataclass, field

from loaders.errors import SettingError
from loaders.landing.raw_table import RawTable
from starloom import BUILT_IN_PROJECT
from starloom.warehouse.base import Warehouse
from starloom.warehouse.working_file import StateKey, WorkingFile
from starloom.workspace.folder import domains_of
from starloom.workspace.package import PREFIX


@dataclass(frozen=True)
class Relation:
    """Where a model, seed or snapshot is built. Workspaces store these fields."""

    model: str
    schema: str
    name: str
    key: list[str]
    is_derived: bool
    """Whether a build from nothing gives the same rows. A snapshot holds history, and so may dbt's own merge."""
    is_recorded: bool = False
    """Whether state._builds tells of every change to its rows. A hook of the user's could make others."""
    tested_key: list[str] = field(default_factory=list)
    """The columns that a test holds to be unique."""
    description: str = ""
    column_descriptions: dict[str, str] = field(default_factory=dict)

    def built_table(self, warehouse: Warehouse) -> str:
        """Its name where dbt builds it."""
        return f"{self.schema.removeprefix(warehouse.prefix)}.{self.name}"

    def table(self, warehouse: Warehouse) -> str:
        """Its name as readers know it on every target, such as marts.orders."""
        built = self.built_table(warehouse)
        published = built.removeprefix(warehouse.build_prefix)
        return published if warehouse.where_built(published) == built else built


@dataclass(frozen=True)
class Node:
    """A model, seed or snapshot of the project as it is now."""

    id: str
    resource_type: str
    materialized: str
    checksum: str
    relation: Relation
    is_in_use: bool
    """Whether `starloom run` builds it."""


def stored_relations(warehouse: Warehouse, store: WorkingFile) -> dict[str, Relation]:
    """The relations of the project at the last build, by dbt's id."""
    return store.get_state(_key(warehouse)) or {}


def drop_abandoned(warehouse: Warehouse, store: WorkingFile, nodes: Collection[Node], built: Collection[str]) -> None:
    """Drops what dbt leaves behind when a model is renamed, moved or deleted, as its figures would go stale unseen.

    A table that has passed to another node goes too, unless that node is among those already `built`.
    """
    tables = {node.id: node.relation.table(warehouse) for node in nodes}
    taken_over = {tables[node.id] for node in nodes if node.is_in_use and node.id in built}
    stored = stored_relations(warehouse, store)
    in_use = {tables[node.id] for node in nodes if node.is_in_use}
    paused = {
        node_id: stored[node_id]
        for node_id in _paused_marts(warehouse, store) & stored.keys()
        if stored[node_id].table(warehouse) not in in_use
    }
    abandoned = {
        table
        for node_id, old in stored.items()
        if old.is_derived and (table := old.table(warehouse)) != tables.get(node_id) and table not in taken_over
    }
    unused = {tables[node.id] for node in nodes if not node.is_in_use}
    for table in sorted((abandoned | unused) - {relation.table(warehouse) for relation in paused.values()}):
        retire(warehouse, store, table)
    store.set_state(_key(warehouse), paused | {node.id: node.relation for node in nodes})


def _paused_marts(warehouse: Warehouse, store: WorkingFile) -> set[str]:
    """The ids of the marts of each domain that was loaded once, and whose sources have since left starloom.yml."""
    workspace, loaded = warehouse.workspace, RawTable.all_loaded(store.db)
    once_loaded = (
        name for name, source in workspace.catalog.items() if any(t.identifier in loaded for t in source.tables)
    )
    domains = domains_of(workspace.catalog, once_loaded) - workspace.domains
    files = (path for domain in domains for path in BUILT_IN_PROJECT.glob(f"models/marts/{domain}/*.sql"))
    return {f"model.starloom.{prefix}{path.stem}" for path in files for prefix in ("", PREFIX)}


def retire(warehouse: Warehouse, store: WorkingFile, table: str) -> None:
    """Drops a table where dbt builds. Readers lose theirs at the next publish, unless it is built again by then."""
    built = warehouse.where_built(table)
    if built != table and warehouse.kind(store, table):
        store.set_state(warehouse.retired, sorted({table, *(store.get_state(warehouse.retired) or [])}))
    warehouse.drop(store, built)


def refuse_building_in_view(warehouse: Warehouse, nodes: Collection[Node]) -> None:
    """Refuses a project whose models dbt would build where readers look. A snapshot may name its schema outright."""
    for node in nodes:
        table = node.relation.built_table(warehouse)
        if node.resource_type != "snapshot" and warehouse.where_built(table) != table:
            raise SettingError("model_built_in_published_schema", model=node.relation.model)


def _key(warehouse: Warehouse) -> StateKey[dict[str, Relation]]:
    return StateKey(f"relations of {warehouse.description}", dict[str, Relation])
