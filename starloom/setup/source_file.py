"""Edits the YAML and the staging model that `starloom add` wrote for a table, keeping the user's comments."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from loaders.catalog import Column, Table
from loaders.column_types import TEXT, ColumnType
from loaders.errors import SettingError
from starloom.common.atomic import write_whole
from starloom.setup.add.names import claim_unique, snake
from starloom.setup.add.writing import column_yaml, source_yaml, staging_folder, yaml_name
from starloom.workspace.project import Project

# A staging model that is still a plain list of columns, as `add` wrote it.
PLAIN_SELECT = re.compile(r"(select\n(?: +[^\n]+,\n)* +[^\n-]+)(\nfrom \{\{ source\([^\n]+\}\}\n)")


class TableDescription:
    """One table of a source of the user's."""

    def __init__(self, project: Project, table: Table) -> None:
        self.project, self.table = project, table

    def add_column(self, title: str, data_type: ColumnType) -> None:
        """Loads a further column of a file. Files that lack it still load."""
        if not any(column.source_name == title for column in self.table.read_columns):
            self._add(Column(snake(title, "column"), data_type, title, optional=True))

    def add_currency_column(self, title: str) -> None:
        """Loads the currency of each amount in a column."""
        if not any((column.holds, column.source_name) == ("currency", title) for column in self.table.columns):
            self._add(Column(snake(f"{title} currency", "column"), TEXT, title, holds="currency"))

    def leave_out(self, kind: str, name: str) -> None:
        """Ends the problem about a column, a row or a sheet that is not loaded."""
        names = getattr(self.table.leave_out, kind)
        with self._editing() as entry:
            _meta(entry).setdefault("leave_out", {})[kind] = list(map(yaml_name, dict.fromkeys([*names, name])))

    def set_flag(self, flag: str, value: bool, column: Column | None = None) -> None:
        """Sets a flag in the meta of the table, such as totals, or of one of its columns, such as percent."""
        with self._editing() as entry:
            _meta(_column_entry(entry, column) if column else entry)[flag] = value

    def retype(self, column: Column, data_type: ColumnType) -> None:
        with self._editing() as entry:
            _column_entry(entry, column)["data_type"] = data_type.sql

    def _add(self, column: Column) -> None:
        name = claim_unique(column.name, {"rowid", *(each.name for each in self.table.columns)})
        with self._editing() as entry:
            entry["columns"].append(column_yaml(replace(column, name=name)))
        # A model that the user has rewritten is left to them. The column is in raw all the same.
        model = staging_folder(self.project, self.table.source) / f"stg_{self.table.identifier}.sql"
        if model.exists() and (parts := PLAIN_SELECT.fullmatch(model.read_text())):
            write_whole(model, f"{parts[1]},\n    {{{{ adapter.quote('{name}') }}}}{parts[2]}")

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Any]]:
        """Gives the table's entry in the YAML, and saves it afterwards."""
        file = source_yaml(self.project, self.table.source)
        entries = (entry for source in file.content["sources"] or [] for entry in source["tables"])
        if not (entry := next((each for each in entries if each["identifier"] == self.table.identifier), None)):
            raise SettingError("table_written_by_hand")
        yield entry
        file.save()


def _column_entry(table_entry: dict[str, Any], column: Column) -> dict[str, Any]:
    if not (entry := next((each for each in table_entry["columns"] if each["name"] == column.name), None)):
        raise SettingError("column_is_extra")
    return entry  # type: ignore[no-any-return]


def _meta(entry: dict[str, Any]) -> dict[str, Any]:
    meta: dict[str, Any] = entry.get("meta") or entry.setdefault("config", {}).setdefault("meta", {})
    return meta
