"""Keeps a shop's passwords and keys out of a source of the user's own. 0.1.0 added such a source with every setting."""

from dataclasses import replace

from loaders.catalog import Column, Source, Table
from starloom.workspace.project import starloom_project


def guarded_value(table: Table) -> Column | None:
    """If a table's YAML copies the value of every setting of a shop: that column, for the harmless keys alone."""
    columns = {column.source_name.lower(): column for column in table.columns}
    if not table.source_name.lower().endswith("setting") or not columns.keys() >= {"setting_id", "key", "value"}:
        return None
    key, value = columns["key"], columns["value"]
    harmless = starloom_project().sources["opencart"].only("setting").tables[0].filter["key"]
    is_guarded = key.name in table.filter or value.only_where or value.keyed_hash
    return None if is_guarded or key.type.kind != "text" else replace(value, only_where={key.name: harmless})


def guarded(source: Source) -> Source:
    tables = (
        table.with_column(value.name, only_where=value.only_where) if (value := guarded_value(table)) else table
        for table in source.tables
    )
    return replace(source, tables=tuple(tables))
