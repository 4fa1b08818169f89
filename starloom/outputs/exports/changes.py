"""Finds what to send of one table. A snapshot, in Parquet, has the key and a digest of each row that was sent."""

import re
from dataclasses import dataclass
from pathlib import Path

from loaders import sql
from starloom.destinations.base import Definition, ExportDestination, Table, Upload
from starloom.destinations.rows import TYPES, Rows, is_decimal
from starloom.outputs.exports.entries import SQL
from starloom.warehouse.state import IS_PRESENT, BuiltTable
from starloom.workspace.folder import UNMARKED

ROW_ID = "_row_id"
ROW_ID_COMMENT = "Stands in for a primary key."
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


def ownership_mark(table: str, workspace_id: str) -> str:
    """What the comment of a table of Starloom's ends with. It has the name, so that a user's copy is the user's."""
    return f"Starloom writes {table} for the workspace {workspace_id}."


def marked_owner(table: str, comment: str) -> str | None:
    """The id in a table's mark. None if its comment has no mark."""
    mark = re.search(rf"Starloom writes {re.escape(table)}(?: for the workspace (\w+))?\.$", comment)
    return mark and (mark[1] or UNMARKED)


class OutgoingTable:
    """A model's rows, on their way to a table of a server."""

    def __init__(
        self, place: Table, rows: Rows, table: BuiltTable, server: ExportDestination, has_row_id: bool, owner: str
    ) -> None:
        self.place, name, relation = place, place[1], table.relation
        self.name, self.rows, self.relation, self.db = name, rows, relation, rows.db
        self.key = self._choose_key(table, server, has_row_id)
        self.key_columns = sql.names(self.key.columns)
        self.keyed = keyed = Rows(self.db, self.key.added_to(rows.query))
        self.key_literal = server.row_literal({column: keyed.types[column] for column in self.key.columns})
        self.row_literal = server.row_literal(keyed.types)
        descriptions = relation.column_descriptions | {ROW_ID: ROW_ID_COMMENT}
        self.definition = Definition(
            server.column_types(keyed),
            self.key.columns,
            f"{relation.description} {ownership_mark(name, owner)}".strip(),
            {column: descriptions.get(column.lower(), "") for column in keyed.types},
        )

    def whole(self, snapshot: Path) -> Upload:
        """Gives every row, and writes their snapshot."""
        digests = f"select {self.key_columns}, {_digest(self.keyed.types)} as _digest from ({self.keyed.query})"
        self.db.execute(f"copy ({digests}) to {sql.text(str(snapshot))}")
        in_order = f"select {self.row_literal} from ({self.keyed.query}) order by {self.key_columns}"
        return Upload(self.place, None, self.definition, self.db, in_order)

    def changes(self, last: Path, snapshot: Path, merged: str | None) -> Upload:
        """Gives what differs from the last snapshot, and writes the next.

        `merged` is a table of all rows that its merge has changed since then, if they are known. The model's own table
        is then not read, which takes long for scattered rows.
        """
        key, sent = self.key_columns, f"read_parquet({sql.text(str(last))})"
        rows, comparable = self.keyed.query, f"from {sent}"
        if merged and self.key.unique and self.key.unique == self._columns_named(self.relation.key):
            merged_rows = f"select {sql.names(self.rows.types)} from {merged}"
            rows = self.key.added_to(f"{merged_rows} where {IS_PRESENT}")
            comparable += f" semi join ({self.key.added_to(merged_rows)}) using ({key})"
        fresh, stale = sql.name(f"fresh {self.name}"), sql.name(f"stale {self.name}")
        tables = {"fresh": fresh, "stale": stale, "sent": sent, "snapshot": sql.text(str(snapshot))}
        digest = _digest(self.keyed.types)
        self.db.execute(SQL["find_changes"].format(key=key, digest=digest, rows=rows, comparable=comparable, **tables))
        new_rows, deleted_keys = f"select {self.row_literal} from {fresh}", f"select {self.key_literal} from {stale}"
        return Upload(self.place, deleted_keys, self.definition, self.db, new_rows)

    def _choose_key(self, table: BuiltTable, server: ExportDestination, has_row_id: bool) -> Key:
        """The model's key where the server can take it. A table that `has_row_id` keeps that: a view may read it."""
        types = self.rows.types
        # A test may only warn, and only a merge is held to its unique_key.
        for declared, is_enforced in ((self.relation.key, table.is_merge), (self.relation.tested_key, False)):
            unique = self._columns_named(declared)
            if unique and (is_enforced or not self._has_rows(f"group by {sql.names(unique)} having count(*) > 1")):
                if not has_row_id and self._can_be_primary(unique):
                    return Key(unique)
                return Key(unique, f"md5({server.row_literal({name: types[name] for name in unique})})")
        # Identical rows are told apart by their number.
        digest = f"md5({server.row_literal(types)})"
        return Key((), f"{digest} || '-' || row_number() over (partition by {digest})")

    def _columns_named(self, declared: list[str]) -> tuple[str, ...]:
        """The columns that a dbt config or test names, as the rows spell them. Empty if any is not among them."""
        columns = {name.lower(): name for name in self.rows.types}
        names = [name.strip('"`').lower() for name in declared]
        return tuple(columns[name] for name in names) if set(names) <= columns.keys() else ()

    def _can_be_primary(self, columns: tuple[str, ...]) -> bool:
        key = Rows(self.db, f"select {sql.names(columns)} from ({self.rows.query})")
        if not all(kind in TYPES.key_types or is_decimal(kind) for kind in key.types.values()):
            return False
        widths = list(key.text_widths.values())
        if None in widths or sum(filter(None, widths)) > MOST_KEY_CHARACTERS:
            return False
        return not self._has_rows("where " + " or ".join(f"{sql.name(name)} is null" for name in columns))

    def _has_rows(self, clause: str) -> bool:
        return bool(self.db.execute(f"select 1 from ({self.rows.query}) {clause} limit 1").fetchall())


def _digest(types: dict[str, str]) -> str:
    """DuckDB SQL for 64 bits that stand for a row's values.

    Its own hash is several times as quick as MD5 of the row's text, but it is weak on text, and it is the same for 0
    and for the least negative value of a wide decimal. So text goes through MD5, and a decimal's sign is added.
    """
    parts, texts = [], []
    for column, kind in ((sql.name(name), kind) for name, kind in types.items()):
        if is_decimal(kind):
            parts += [column, f"{column} < 0"]
        elif kind in TYPES.plain_types:
            parts.append(column)
        else:
            texts.append(f"cast({column} as varchar)")
            parts.append(f"strlen({texts[-1]})")
    return f"hash({', '.join(parts)}, md5_number(concat({', '.join([*texts, 'null'])})))"
