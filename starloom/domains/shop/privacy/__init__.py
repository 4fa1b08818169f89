"""Keeps a shop's passwords and keys out of a source of the user's own. 0.1.0 added such a source with every setting."""

from dataclasses import replace

from loaders.catalog import Column, Source, Table
from starloom.workspace.project import starloom_project


def harmless_keys() -> list[str]:
    return starloom_project().sources["opencart"].only("setting").tables[0].filter["key"]


def exposed_settings(table: Table) -> tuple[Column, Column] | None:
    """The key and the value column of a shop's settings, if the table is that and its YAML copies every value."""
    columns = {column.source_name.lower(): column for column in table.columns}
    if not table.source_name.lower().endswith("setting") or not columns.keys() >= {"setting_id", "key", "value"}:
        return None
    key, value = columns["key"], columns["value"]
    return None if key.name in table.filter or value.only_where or value.keyed_hash else (key, value)


def guarded(source: Source) -> Source:
    """The source, copying only those values of a shop's settings that the built-in source copies."""
    tables = []
    for table in source.tables:
        if exposed := exposed_settings(table):
            key, value = exposed
            held_back = replace(value, only_where={key.name: harmless_keys()})
            table = replace(table, columns=tuple(held_back if each is value else each for each in table.columns))
        tables.append(table)
    return replace(source, tables=tuple(tables))
