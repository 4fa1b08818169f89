"""Applies a source's `tables:` in starloom.yml to its description in the catalog."""

import re
from collections.abc import Sequence
from dataclasses import replace

from loaders.catalog import Column, Source, Table, plain
from loaders.column_types import TEXT, ColumnType
from loaders.errors import SettingError
from loaders.options import TableOptions


class UntypedColumn(Column):
    """An extra column that was given no type. It takes the one that a database has for it, and is otherwise text."""


def with_table_options(source: Source, options: dict[str, TableOptions]) -> Source:
    """The source under the user's names for its tables and columns, and with their extra columns."""
    tables = list(source.tables)
    for ours, theirs in options.items():
        table = tables[index := _position(ours, tables, f"sources.{source.name}.tables")]
        setting = f"sources.{source.name}.tables.{ours}"
        columns = list(table.columns)
        for our_column, their_column in theirs.columns.items():
            position = _position(our_column, columns, f"{setting}.columns")
            columns[position] = replace(columns[position], source_name=their_column, optional=False)
        for name, data_type in theirs.extra.items():
            columns.append(_extra_column(name, data_type, columns, f"{setting}.extra"))
        if theirs.source_name:
            table = replace(table, source_name=theirs.source_name, is_one_sheet=True)
        tables[index] = replace(table, columns=tuple(columns), optional=False)
    return replace(source, tables=tuple(tables))


def _extra_column(source_name: str, data_type: str | None, others: list[Column], setting: str) -> Column:
    """The column for one entry of `extra`. One that the table has is refused, so that its rules cannot be dodged."""
    name = re.sub(r"\W+", "_", source_name.lower()).strip("_")
    if not name or name == "rowid":
        raise SettingError("extra_column_name_invalid", setting=setting, column=source_name)
    for other in others:
        if name == other.name or source_name.casefold() == other.source_name.casefold():
            raise SettingError("extra_column_read_already", setting=setting, column=source_name, name=other.name)
    if not data_type:
        return UntypedColumn(name, TEXT, source_name)
    try:
        return Column(name, ColumnType.parse(data_type), source_name)
    except ValueError as error:
        raise SettingError("extra_column_type_invalid", setting=setting, reason=error) from None


def _position(name: str, among: Sequence[Table | Column], setting: str) -> int:
    for index, item in enumerate(among):
        if plain(name) in (plain(item.name), plain(item.source_name)):
            return index
    raise SettingError("table_option_unknown", setting=setting, name=name, known=[item.name for item in among])
