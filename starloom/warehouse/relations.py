"""The tables and views that dbt builds. They are remembered between runs, so that those left behind can be dropped."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from starloom.warehouse.base import Warehouse
from starloom.warehouse.working_file import WorkingFile


@dataclass(frozen=True)
class Relation:
    """Where a model, seed or snapshot is built. Workspaces store these fields."""

    model: str
    schema: str
    name: str
    key: list[str]
    is_derived: bool
    """Whether a build from nothing gives the same rows. A snapshot holds history, and so may dbt's own merge."""

    def table(self, warehouse: Warehouse) -> str:
        """Its name as every target knows it, such as marts.fct_orders."""
        return f"{self.schema.removeprefix(warehouse.prefix)}.{self.name}"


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
    is_obsolete: bool
    """Whether it is not in use, and what it last held would now mislead."""


def remembered(warehouse: Warehouse, store: WorkingFile) -> dict[str, Relation]:
    """The relations of the project at the last build, by dbt's id."""
    return {node: Relation(**fields) for node, fields in (store.recall(_key(warehouse)) or {}).items()}


def drop_abandoned(warehouse: Warehouse, store: WorkingFile, nodes: Collection[Node], built: Collection[str]) -> None:
    """Drops what dbt leaves behind when a model is renamed, moved or deleted, as its figures would go stale unseen.

    A table that has passed to another node goes too, unless that node is among those already `built`.
    """
    tables = {node.id: node.relation.table(warehouse) for node in nodes}
    taken_over = {tables[node.id] for node in nodes if node.is_in_use and node.id in built}
    abandoned = {
        table
        for node_id, old in remembered(warehouse, store).items()
        if old.is_derived and (table := old.table(warehouse)) != tables.get(node_id) and table not in taken_over
    }
    for table in sorted(abandoned | {tables[node.id] for node in nodes if node.is_obsolete}):
        warehouse.drop(store, table)
    store.remember(_key(warehouse), {node.id: asdict(node.relation) for node in nodes})


def _key(warehouse: Warehouse) -> str:
    return f"relations of {warehouse.description}"
