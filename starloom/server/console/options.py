"""Reads what a form says of a source's settings, as changes to its entry in starloom.yml."""

import re
from collections.abc import Mapping
from typing import Any

from loaders.catalog import Column, Source, Table
from loaders.errors import SettingError
from starloom.server.console.domain_pages import pages_of
from starloom.setup.add.names import SECRET, snake

TEXT_KEYS = ("date_format", "decimal", "encoding", "sheet")
"""The keys that take a field's text as it is. An empty field takes the key out."""


def read_changes(form: Mapping[str, str], source: Source) -> dict[str, Any]:
    """The changes for the fields that the form has. No field can change where a source is read from."""
    changes: dict[str, Any] = {key: form[key].strip() or None for key in TEXT_KEYS if key in form}
    if encoding := changes.get("encoding"):
        _check_encoding(encoding)
    if "prefix" in form:
        changes["prefix"] = form["prefix"].strip()
    if "compare_rows" in form:
        changes["changes"] = None
    if "timeout_minutes" in form:
        changes["timeout"] = f"{whole_number(form['timeout_minutes'], 'The wait', 1, 1440)}m"
    if "their_name" in form:
        changes["tables"] = _renaming(form, source)
    return changes | pages_of(source).read_changes(form)


def find_table(source: Source, name: str) -> Table:
    if not (tables := source.only(name).tables):
        raise SettingError("no_such_source_table")
    return tables[0]


def find_column(table: Table, name: str) -> Column:
    """The column with that title at the source, or else with that name here."""
    by_name = {column.name: column for column in table.columns}
    if not (column := (by_name | {column.source_name: column for column in table.read_columns}).get(name)):
        raise SettingError("no_such_table_column")
    return column


def _renaming(form: Mapping[str, str], source: Source) -> dict[str, Any]:
    """The entry of `tables` for a table or a column with another name. It is no way to copy what is never copied."""
    table, their_name = find_table(source, form.get("table", "")), form["their_name"].strip()
    if not their_name:
        raise SettingError("new_name_missing")
    if source.prefixed or SECRET.search(snake(their_name, "column")):
        raise SettingError("renaming_could_leak")
    if "column" in form:
        return {table.name: {"columns": {find_column(table, form["column"]).name: their_name}}}
    return {table.name: {"from": their_name}}


def whole_number(text: str, what: str, lowest: int, highest: int) -> int:
    if not re.fullmatch("[0-9]{1,10}", text.strip()) or not lowest <= int(text) <= highest:
        raise SettingError("number_out_of_range", what=what, lowest=lowest, highest=highest)
    return int(text)


def _check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise SettingError("no_such_encoding") from None
