"""An export with `append: true`: each new row is written once, wherever the process is killed.

The new rows are first written to a file of their own. One transaction then marks them as seen and notes where in
the export they belong. Copying them there can be repeated, since it writes the same bytes to the same place.
"""

import csv
import hashlib
import io
import shutil
from dataclasses import dataclass
from pathlib import Path

import duckdb

from loaders import sql
from loaders.messages import Message
from starloom.common.atomic import flush
from starloom.common.errors import RunError
from starloom.outputs import tabular
from starloom.outputs.exports.entries import SQL
from starloom.warehouse.working_file import StateKey, WorkingFile, append_key_of
from starloom.workspace.config import KINDS, OWN_OPTIONS, Export
from starloom.workspace.folder import Workspace


@dataclass
class PendingRows:
    """Where the rows that wait in their own file belong in the export."""

    offset: int
    header: str


class Appender:
    def __init__(self, store: WorkingFile, export: Export, path: Path, workspace: Workspace) -> None:
        self.store, self.export, self.path = store, export, path
        self.copies = workspace.config.sources.copies
        self.kind_columns = {column for kind in KINDS if (column := OWN_OPTIONS[kind].kind_column)}
        name = hashlib.sha256(f"{export.model} {Path(export.path)}".encode()).hexdigest()[:16]
        self.seen, self.new_rows = f"raw._appended_{name}", workspace.private / f"{name}.csv"
        self.pending, self.stored_key = StateKey(f"appending {name}", PendingRows), append_key_of(name)

    def append(self, rows: duckdb.DuckDBPyRelation, unique_key: list[str], notes: list[Message]) -> None:
        """Adds the new rows. A file keeps the columns that it began with, also after its model has gained some."""
        self._finish()
        last_key = self.store.get_state(self.stored_key) or []
        # A row is known by the model's key, or else by the columns that the model had when the export began.
        types = dict(zip(rows.columns, map(str, rows.types), strict=True))
        last_columns = [name for name, _ in last_key]
        # An export of format 1 or 2 began before the marts had a kind's column, and goes on with the key that it had.
        added = sorted(self.kind_columns.intersection(unique_key or types) - {*last_columns})
        if not last_key or [name for name in unique_key if name not in added] not in ([], last_columns):
            added = []
        unique_key = [name for name in unique_key if name not in added]
        choices = (unique_key, last_columns, rows.columns)
        columns = next(names for names in choices if names and set(names) <= types.keys())
        key = [(name, types[name]) for name in columns]
        in_the_file = self._check_the_file(rows, bool(last_key), last_key == key) if self._size() else rows.columns
        if self.copies and (lacking := set(added) - set(in_the_file)):
            notes.append(Message("appended_file_lacks_column", path=self.export.path, column=min(lacking)))
        if key != last_key:
            forget = f"drop table if exists {self.seen}" if last_key else ""
            self.store.set_state(self.stored_key, key, together_with=forget)

        db = self.store.db
        db.register("published_rows", rows.to_arrow_reader())
        db.execute(SQL["number_published_rows"].format(seen=self.seen, key=self._key_sql(columns, added)))
        db.unregister("published_rows")
        unseen = db.sql(SQL["unseen_rows"].format(seen=self.seen, columns=sql.names(in_the_file)))
        with self.new_rows.open("w", encoding="utf-8", newline="") as stream:
            tabular.write_csv(unseen, stream, header=False)
        flush(self.new_rows)

        remember = SQL["remember_keys" if columns == unique_key else "remember_values"].format(seen=self.seen)
        self.store.set_state(self.pending, PendingRows(self._size(), "\ufeff" + _header(rows)), together_with=remember)
        self._finish()

    def _key_sql(self, columns: list[str], added: list[str]) -> str:
        """The text that a row is known by. An `added` column counts only in the rows of a copy, which are all new."""
        names = ", ".join(map(sql.text, ["", *self.copies]))
        of_a_copy = (f"case when {name}::varchar in ({names}) then {name} end" for name in map(sql.name, added))
        return f"concat({', '.join([f'to_json(row({sql.names(columns)}))', *of_a_copy])})"

    def _check_the_file(self, rows: duckdb.DuckDBPyRelation, has_a_record: bool, is_same_key: bool) -> list[str]:
        """Returns its columns, and ends its last line if need be. Refuses a file of other columns or unknown rows."""
        path, model = self.export.path, self.export.model
        by_title = dict(zip(next(csv.reader([_header(rows)])), rows.columns, strict=True))
        with self.path.open("r+b") as file:
            # As an editor may have saved it: with no byte-order mark, other line ends, or none after the last row.
            titles = next(csv.reader([file.readline().decode("utf-8-sig", "replace").rstrip()]))
            if not titles or not set(titles) <= by_title.keys():
                raise RunError("appended_file_has_other_columns", path=path, model=model)
            if not has_a_record and file.readline().strip():
                raise RunError("appended_rows_unknown", path=path)
            if has_a_record and not is_same_key:
                raise RunError("appended_file_has_another_key", path=path, model=model)
            file.seek(-1, io.SEEK_END)
            if file.read() != b"\n":
                file.write(b"\r\n")
        return [by_title[title] for title in titles]

    def _size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def _finish(self) -> None:
        """Copies the rows that wait in their own file to their place in the export, if any do."""
        if not (place := self.store.get_state(self.pending)):
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch(0o600)
        with self.path.open("r+b") as file, self.new_rows.open("rb") as new_rows:
            # The file is shorter than noted if its reader has taken it away since.
            if not file.seek(min(place.offset, self._size())):
                file.write(place.header.encode())
            shutil.copyfileobj(new_rows, file, 2**24)
        flush(self.path)
        self.store.set_state(self.pending, None)
        self.new_rows.unlink()


def _header(rows: duckdb.DuckDBPyRelation) -> str:
    tabular.write_csv(rows.limit(0), header := io.StringIO())
    return header.getvalue()
