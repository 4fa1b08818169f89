"""Describes a database's tables by what the database says of them."""

from contextlib import closing

from loaders.catalog import Column, Source, Table
from loaders.column_types import BIGINT, TEXT, ColumnType, decimal
from loaders.databases import open_database
from loaders.databases.reader import SourceColumn
from loaders.errors import LoadError, unknown
from loaders.landing.extract import Settings
from loaders.options import SourceOptions

UNSIZED_DECIMAL = decimal(20, 18)


def database_tables(source: str, options: SourceOptions, settings: Settings, wanted: list[str]) -> list[Table]:
    with closing(open_database(Source(source, ()), options, settings)) as reader, reader.server.errors():
        if not reader.names:
            raise LoadError(f"{source}: the database has no table that this user may read.")
        spelled = {name.casefold(): name for name in reader.names} | {name: name for name in reader.names}
        names = [spelled.get(name) or spelled.get(name.casefold()) or name for name in wanted] or sorted(reader.names)
        tables = []
        for name in dict.fromkeys(names):
            if name not in reader.names:
                raise LoadError(f"{source}: {unknown('table', name, reader.names)}")
            columns = tuple(Column(found.name, _type(found), found.name) for found in reader.columns_of(name))
            tables.append(Table(source, name, "", name, columns, tuple(reader.primary_key(name))))
        return tables


def _type(found: SourceColumn) -> ColumnType:
    if found.type is None:
        return UNSIZED_DECIMAL if found.native_type.lower() in ("numeric", "decimal") else TEXT
    return BIGINT if found.type.kind == "integer" else found.type
