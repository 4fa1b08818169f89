"""Applies a source's `tables:` in starloom.yml to its description in the catalog."""

import re
from collections.abc import Sequence
from dataclasses import replace

from loaders.catalog import Column, Source, Table, plain
from loaders.column_types import ColumnType
from loaders.errors import SettingError
from loaders.options import TableOptions


class UntypedColumn(Column):
    """An extra column that was given no type. It takes the one that a database has for it, and is otherwise text."""


def with_table_options(source: Source, options: dict[str, TableOptions]) -> Source:
    """The source under the user's names for its tables and columns, and with their extra columns and filters."""
    tables, skipped = {table.name: table for table in source.tables}, []
    for ours, theirs in options.items():
        table = tables[_name_among(ours, source.tables, f"sources.{source.name}.tables")]
        setting = f"sources.{source.name}.tables.{ours}"
        for our_column, their_column in theirs.columns.items():
            column = table.column(_name_among(our_column, table.columns, f"{setting}.columns"))
            if not their_column:
                if not source.can_do_without(table, column):
                    raise SettingError("cannot_do_without", setting=setting, name=our_column)
                left_out = replace(table.leave_out, columns=(*table.leave_out.columns, column.source_name))
                table = replace(table, leave_out=left_out)
            for currency in table.columns:
                if (currency.holds, currency.source_name) == ("currency", column.source_name):
                    table = table.with_column(currency.name, source_name=column.name)
            table = table.with_column(column.name, source_name=their_column, optional=not their_column)
        for name, data_type in theirs.extra.items():
            table = _with_extra_column(table, name, data_type, f"{setting}.extra")
        for name, values in theirs.filter.items():
            # A file of a fixed format has no columns but ours.
            if not source.format and not any(_is_called(name, column) for column in table.columns):
                table = _with_extra_column(table, name, None, f"{setting}.filter")
            column = table.column(_name_among(name, table.columns, f"{setting}.filter"))
            if not column.source_name:
                raise SettingError("cannot_do_without", setting=setting, name=name)
            if column.name in table.filter or column.keyed_hash or column.only_where or column.keep:
                raise SettingError("filter_column_has_rule", setting=f"{setting}.filter", column=name)
            table = replace(table.with_column(column.name, optional=False), filter=table.filter | {column.name: values})
        if theirs.source_name:
            table = replace(table, source_name=theirs.source_name, is_one_sheet=True)
        tables[table.name] = replace(table, optional=False)
        if theirs.skip:
            if not source.can_do_without(table) or len(tables) == 1:
                raise SettingError("cannot_do_without", setting=setting, name=ours)
            skipped.append(tables.pop(table.name))
    # The sheet of a skipped table is no problem.
    sheets = tuple(table.source_name for table in skipped)
    kept = (replace(it, leave_out=replace(it.leave_out, sheets=it.leave_out.sheets + sheets)) for it in tables.values())
    return replace(source, tables=tuple(kept), switched_off=(*source.switched_off, *skipped))


def _with_extra_column(table: Table, source_name: str, data_type: str | None, setting: str) -> Table:
    """Adds one entry of `extra`. A column that the table has is refused, so that its rules cannot be dodged."""
    name = re.sub(r"\W+", "_", source_name.lower()).strip("_")
    if not name or name == "rowid":
        raise SettingError("extra_column_name_invalid", setting=setting, column=source_name)
    for other in table.columns:
        if name == other.name or source_name.casefold() == other.source_name.casefold():
            raise SettingError("extra_column_read_already", setting=setting, column=source_name, name=other.name)
    try:
        column = (Column if data_type else UntypedColumn)(name, ColumnType.parse(data_type or "varchar"), source_name)
    except ValueError as error:
        raise SettingError("extra_column_type_invalid", setting=setting, reason=error) from None
    return replace(table, columns=(*table.columns, column))


def _is_called(name: str, item: Table | Column) -> bool:
    return plain(name) in (plain(item.name), plain(item.source_name))


def _name_among(name: str, among: Sequence[Table | Column], setting: str) -> str:
    """Our name for the table or column that the user has written."""
    for item in among:
        if _is_called(name, item):
            return item.name
    raise SettingError("table_option_unknown", setting=setting, name=name, known=[item.name for item in among])
