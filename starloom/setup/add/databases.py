"""Describes the tables of a database or its backup from its own catalog: their columns, types and primary keys."""

from contextlib import closing

from loaders.catalog import Column, Source, Table
from loaders.databases.reader import DatabaseReader
from loaders.errors import LoadError, unknown
from loaders.landing.extract import Settings
from loaders.options import SourceOptions
from starloom.setup.add import privacy
from starloom.workspace.readers import open_reader


def database_tables(
    source: str, options: SourceOptions, settings: Settings, wanted: list[str], notes: list[str]
) -> list[Table]:
    """The wanted tables, or by default all that the user may read, under the database's own names.

    Private columns are left out, each with a line in `notes`.
    """
    reader = open_reader(Source(source, ()), options, settings)
    assert isinstance(reader, DatabaseReader)
    with closing(reader), reader.errors():
        if not wanted and not reader.default_names():
            raise LoadError(f"{source}: the database has no table that this user may read.")
        prefixes = privacy.opencart_prefixes(reader)
        privacy.refuse_a_whole_shop(source, prefixes, wanted)
        # A wanted name matches exactly if it can, and otherwise in any case.
        spellings = {name.casefold(): name for name in reader.names} | {name: name for name in reader.names}
        names = [spellings.get(name) or spellings.get(name.casefold()) or name for name in wanted]
        tables = []
        for name in dict.fromkeys(names or sorted(reader.default_names())):
            if name not in reader.names:
                raise LoadError(f"{source}: {unknown('table', name, reader.names)}")
            source_columns = reader.columns_of(name)
            if not source_columns:
                notes.append(
                    f"Left out {name}, as its columns cannot be seen. A backup may show none for an empty table."
                )
                continue
            if not any(column.native_type for column in source_columns):
                notes.append(f"The backup has no types and no key for {name}. Give them in _{source}__sources.yml.")
            columns = tuple(Column(column.name, column.default_type, column.name) for column in source_columns)
            table = Table(source, name, "", name, columns, tuple(reader.primary_key(name)))
            tables.append(privacy.without_private_columns(table, reader, prefixes, notes))
        if not tables:
            raise LoadError(f"{source}: {notes[-1]}")
        return tables
