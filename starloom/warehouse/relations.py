"""The tables and views that dbt builds, as remembered from one run to the next."""

import hashlib
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from starloom.warehouse import Warehouse
from starloom.warehouse.working_file import WorkingFile

if TYPE_CHECKING:
    from starloom.transform.dbt import Dbt


@dataclass(frozen=True)
class Relation:
    model: str
    schema: str
    name: str
    key: list[str]
    is_derived: bool
    """Whether a build from nothing gives the same rows. A snapshot holds history, and so may dbt's own merge."""

    def table(self, warehouse: Warehouse) -> str:
        """As every target knows it, such as marts.fct_orders."""
        return f"{self.schema.removeprefix(warehouse.prefix)}.{self.name}"


def remembered(warehouse: Warehouse, store: WorkingFile) -> dict[str, Relation]:
    """By dbt's id."""
    return {node: Relation(**each) for node, each in (store.recall(_key(warehouse)) or {}).items()}


def drop_the_abandoned(dbt: "Dbt", warehouse: Warehouse, store: WorkingFile) -> None:
    """dbt leaves the table of a model that is renamed, moved or deleted, and its figures would go stale unseen."""
    tables = {node: each.table(warehouse) for node, each in dbt.relations.items()}
    in_use = {tables[node] for node in dbt.in_use & tables.keys()}
    for node, old in remembered(warehouse, store).items():
        if old.is_derived and old.table(warehouse) not in {tables.get(node), *in_use}:
            warehouse.drop(store, old.table(warehouse))
    store.remember(_key(warehouse), {node: asdict(each) for node, each in dbt.relations.items()})


def stale_models(dbt: "Dbt", warehouse: Warehouse, store: WorkingFile, changed_tables: list[str] | None) -> list[str]:
    """Those that are missing or that these raw tables feed, and that macros/note_build.sql has not seen built since."""
    loads = sum(load_id for (load_id,) in warehouse.bookkeeping(store, "load_id", "_tables"))
    built = dict(warehouse.bookkeeping(store, "name, content", "_state")).get("built", "").split()
    fed = dbt.fed_by(changed_tables if built else None)
    current = built[1:] if built[:1] == [str(loads)] else []
    return sorted(
        each.model
        for node, each in dbt.relations.items()
        if node.startswith("model.")
        and node in dbt.in_use
        and hashlib.md5(node.encode(), usedforsecurity=False).hexdigest()[:8] not in current
        and (node in fed or not warehouse.kind(store, each.table(warehouse)))
    )


def _key(warehouse: Warehouse) -> str:
    return f"relations of {warehouse.description}"
