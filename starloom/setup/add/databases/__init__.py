"""Describes the tables of a database or its backup from its own catalog: their columns, types and primary keys."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from loaders.catalog import Column, Source, Table
from loaders.databases.reader import DatabaseReader, matching_name
from loaders.errors import LoadError, unknown
from loaders.landing.extract import Settings
from loaders.messages import Message
from loaders.options import FileOptions, SourceOptions
from starloom.setup.add.databases import privacy
from starloom.workspace.readers import open_reader


@contextmanager
def looking_at(source: str, options: FileOptions, settings: Settings) -> Iterator[DatabaseReader]:
    reader = open_reader(Source(source, ()), options, settings)
    assert isinstance(reader, DatabaseReader)
    with closing(reader), reader.errors():
        yield reader


def kind_of_database(source: str, options: FileOptions, settings: Settings) -> str | None:
    """The built-in source that a database is for, going by its tables."""
    with looking_at(source, options, settings) as reader:
        return next((each.kind for each in privacy.find_applications(reader)), None)


def database_tables(
    source: str, options: SourceOptions, settings: Settings, wanted: list[str], notes: list[Message]
) -> list[Table]:
    """The wanted tables, or by default all that the user may read, under the database's own names.

    Private columns are left out, each with a note.
    """
    with looking_at(source, options, settings) as reader:
        if not wanted and not reader.default_names():
            raise LoadError("no_readable_tables", source=source)
        applications = privacy.find_applications(reader)
        privacy.refuse_unsafe_tables(source, applications, wanted)
        names = [matching_name(name, reader.names) or name for name in wanted]
        tables = []
        for name in dict.fromkeys(names or sorted(reader.default_names())):
            if name not in reader.names:
                raise LoadError("tables_not_added", source=source, reason=unknown("table", name, reader.names))
            source_columns = reader.columns_of(name)
            if not source_columns:
                notes.append(Message("table_without_columns_left_out", their_table=name))
                continue
            if not any(column.native_type for column in source_columns):
                notes.append(Message("backup_without_types", source=source, their_table=name))
            tables.append(describe_table(source, name, reader, applications, notes))
        if not tables:
            raise LoadError("tables_not_added", source=source, reason=notes[-1])
        return tables


def describe_table(
    source: str, name: str, reader: DatabaseReader, applications: list[privacy.Application], notes: list[Message]
) -> Table:
    columns = tuple(Column(column.name, column.default_type, column.name) for column in reader.columns_of(name))
    table = Table(source, name, "", name, columns, tuple(reader.primary_key(name)))
    return privacy.without_private_columns(table, reader, applications, notes)
