"""Edits the YAML and the staging model that `starloom add` wrote for a table, keeping the user's comments."""

import re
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


def change_table(project: Project, table: Table, change: str, title: str, value: str) -> None:
    """Makes one change to a table of the user's. `title` names the column, row or sheet that it is about."""
    file = source_yaml(project, table.source)
    entries = (entry for source in file.content["sources"] or [] for entry in source["tables"])
    if not (entry := next((each for each in entries if each["identifier"] == table.identifier), None)):
        raise SettingError("table_written_by_hand")
    taken, new = {"rowid", *(column.name for column in table.columns)}, None
    match change:
        case "add_column" if title:
            # It is optional, so files that lack it still load.
            new = Column(claim_unique(snake(title, "column"), taken), _column_type(value), title, optional=True)
        case "add_currency_column":
            title = _column(table, title).source_name
            new = Column(claim_unique(snake(f"{title} currency", "column"), taken), TEXT, title, holds="currency")
        case "leave_out" if title and value in ("columns", "rows", "sheets"):
            names = dict.fromkeys([*getattr(table.leave_out, value), title])
            _meta(entry).setdefault("leave_out", {})[value] = list(map(yaml_name, names))
        case "totals" | "count_repeats":
            _meta(entry)[change] = bool(value)
        case "retype":
            _column_entry(entry, _column(table, title))["data_type"] = _column_type(value).sql
        case "keep_text" | "percent":
            _meta(_column_entry(entry, _column(table, title)))[change] = True
        case _:
            raise SettingError("no_such_change")
    if new and not any((each.holds, each.source_name) == (new.holds, title) for each in table.columns):
        entry["columns"].append(column_yaml(new))
        file.save()
        # A model that the user has rewritten is left to them. The column is in raw all the same.
        model = staging_folder(project, table.source) / f"stg_{table.identifier}.sql"
        if model.exists() and (parts := PLAIN_SELECT.fullmatch(model.read_text())):
            write_whole(model, f"{parts[1]},\n    {{{{ adapter.quote('{new.name}') }}}}{parts[2]}")
    else:
        file.save()


def _column(table: Table, name: str) -> Column:
    """The column with that title at the source, or else with that name here."""
    by_name = {column.name: column for column in table.columns}
    if not (column := (by_name | {column.source_name: column for column in table.read_columns}).get(name)):
        raise SettingError("no_such_table_column")
    return column


def _column_type(text: str) -> ColumnType:
    try:
        return ColumnType.parse(text)
    except ValueError:
        raise SettingError("no_such_type") from None


def _column_entry(table_entry: dict[str, Any], column: Column) -> dict[str, Any]:
    if not (entry := next((each for each in table_entry["columns"] if each["name"] == column.name), None)):
        raise SettingError("column_is_extra")
    return entry  # type: ignore[no-any-return]


def _meta(entry: dict[str, Any]) -> dict[str, Any]:
    meta: dict[str, Any] = entry.get("meta") or entry.setdefault("config", {}).setdefault("meta", {})
    return meta
