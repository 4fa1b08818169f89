"""Describes the tables of a database source from its own catalog: their columns, types and primary keys."""

from contextlib import closing

from loaders.catalog import Column, Source, Table
from loaders.column_types import BIGINT, TEXT, ColumnType, decimal
from loaders.databases import open_database
from loaders.databases.source_table import SourceColumn
from loaders.errors import LoadError, unknown
from loaders.landing.extract import Settings
from loaders.options import SourceOptions
from starloom.setup.add import privacy

# The type for a numeric column that declares no usable precision and scale.
UNSIZED_DECIMAL = decimal(20, 18)


def database_tables(
    source: str, options: SourceOptions, settings: Settings, wanted: list[str], notes: list[str]
) -> list[Table]:
    """The wanted tables, or by default all that the user may read, under the database's own names.

    Private columns are left out, each with a line in `notes`.
    """
    with closing(open_database(Source(source, ()), options, settings)) as reader, reader.server.errors():
        if not reader.names:
            raise LoadError(f"{source}: the database has no table that this user may read.")
        prefixes = privacy.opencart_prefixes(reader)
        privacy.refuse_a_whole_shop(source, prefixes, wanted)
        # A wanted name matches exactly if it can, and otherwise in any case.
        spellings = {name.casefold(): name for name in reader.names} | {name: name for name in reader.names}
        names = [spellings.get(name) or spellings.get(name.casefold()) or name for name in wanted]
        tables = []
        for name in dict.fromkeys(names or sorted(reader.names)):
            if name not in reader.names:
                raise LoadError(f"{source}: {unknown('table', name, reader.names)}")
            columns = tuple(
                Column(column.name, _column_type(column), column.name) for column in reader.columns_of(name)
            )
            table = Table(source, name, "", name, columns, tuple(reader.primary_key(name)))
            tables.append(privacy.without_private_columns(table, reader, prefixes, notes))
        return tables


def _column_type(column: SourceColumn) -> ColumnType:
    """The type that a column lands as. Every integer widens to bigint, and an unknown type is text."""
    if column.type is None:
        return UNSIZED_DECIMAL if column.native_type.lower() in ("numeric", "decimal") else TEXT
    return BIGINT if column.type.kind == "integer" else column.type
