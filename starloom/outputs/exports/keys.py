"""The primary key of an exported table: the model's own where a server can take it, or else a column made for it."""

from dataclasses import dataclass

from loaders import sql
from starloom.destinations.base import ExportDestination
from starloom.destinations.rows import Rows, is_decimal
from starloom.warehouse.state import BuiltTable

ROW_ID = "_row_id"
ROW_ID_COMMENT = "Stands in for a primary key."
PLAIN_TYPES = ("tinyint", "smallint", "integer", "bigint", "boolean", "date", "timestamp")
KEY_TYPES = (*PLAIN_TYPES, "uuid", "varchar")
"""With decimals, the types that Parquet and both servers keep and compare exactly."""
MOST_KEY_CHARACTERS = 640
"""At four bytes each, these fit an index entry of either server."""


@dataclass(frozen=True)
class Key:
    unique: tuple[str, ...]
    """The model's columns that tell its rows apart. Empty if it has none."""
    row_id: str | None = None
    """The SQL for ROW_ID, where those columns cannot be the primary key."""

    @property
    def columns(self) -> tuple[str, ...]:
        return (ROW_ID,) if self.row_id else self.unique

    def added_to(self, query: str) -> str:
        return f"select *, {self.row_id} as {ROW_ID} from ({query})" if self.row_id else query


def choose_key(rows: Rows, table: BuiltTable, server: ExportDestination, has_row_id: bool) -> Key:
    """A table that `has_row_id` keeps it, since a user's view may read it by now."""
    relation = table.relation
    for declared, is_enforced in ((relation.key, table.is_merge), (relation.tested_key, False)):
        if (unique := columns_named(rows, declared)) and (is_enforced or _is_unique(rows, unique)):
            if not has_row_id and _can_be_primary(rows, unique):
                return Key(unique)
            return Key(unique, f"md5({server.row_literal({name: rows.types[name] for name in unique})})")
    # Identical rows are told apart by their number.
    digest = f"md5({server.row_literal(rows.types)})"
    return Key((), f"{digest} || '-' || row_number() over (partition by {digest})")


def columns_named(rows: Rows, declared: list[str]) -> tuple[str, ...]:
    """The columns that a dbt config or test names, as the rows spell them. Empty if any is not among them."""
    columns = {name.lower(): name for name in rows.types}
    names = [name.strip('"`').lower() for name in declared]
    return tuple(columns[name] for name in names) if set(names) <= columns.keys() else ()


def _is_unique(rows: Rows, columns: tuple[str, ...]) -> bool:
    """A test may only warn, and only a merge is held to its unique_key."""
    doubles = f"select 1 from ({rows.query}) group by {sql.names(columns)} having count(*) > 1 limit 1"
    return not rows.db.execute(doubles).fetchall()


def _can_be_primary(rows: Rows, columns: tuple[str, ...]) -> bool:
    key = Rows(rows.db, f"select {sql.names(columns)} from ({rows.query})")
    if not all(kind in KEY_TYPES or is_decimal(kind) for kind in key.types.values()):
        return False
    widths = list(key.text_widths.values())
    if None in widths or sum(filter(None, widths)) > MOST_KEY_CHARACTERS:
        return False
    is_null = " or ".join(f"{sql.name(name)} is null" for name in columns)
    return not rows.db.execute(f"from ({key.query}) where {is_null} limit 1").fetchall()
