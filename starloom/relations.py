"""The tables and views that dbt builds, as remembered from one publish to the next."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from starloom.raw_store import RawStore
from starloom.warehouse import Warehouse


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


def remembered(warehouse: Warehouse, store: RawStore) -> list[Relation]:
    return [Relation(**each) for each in store.recall(_key(warehouse)) or []]


def keep_only(relations: Collection[Relation], warehouse: Warehouse, store: RawStore) -> None:
    """dbt leaves the table of a model that is renamed, moved or deleted, and its figures would go stale unseen."""
    current = {each.table(warehouse).casefold() for each in relations}
    for old in remembered(warehouse, store):
        if old.is_derived and old.table(warehouse).casefold() not in current:
            warehouse.drop(store, old.table(warehouse))
    store.remember(_key(warehouse), [asdict(each) for each in relations])


def _key(warehouse: Warehouse) -> str:
    return f"relations of {warehouse.description}"
