"""Drives the loaders alone, with no dbt."""

from dataclasses import replace
from functools import partial

import duckdb

from loaders.catalog import Column, Source, Table
from loaders.column_types import ColumnType
from loaders.landing.extract import Settings
from loaders.landing.raw_table import create_bookkeeping
from loaders.landing.sync import sync_source
from loaders.options import SourceOptions
from starloom.workspace.project import starloom_project
from starloom.workspace.readers import open_reader

CATALOG = starloom_project().sources


def table(columns, key="id", name="t", **meta):
    """`columns` is like "id bigint, price decimal(9,2)"."""
    typed = [column.rsplit(" ", 1) for column in columns.split(", ")]
    columns = tuple(Column(column, ColumnType.parse(kind), column) for column, kind in typed)
    return Table("s", name, f"s__{name}", name, columns, tuple(key.split()), **meta)


def with_meta(described, name, **meta):
    """The table, with that meta on one of its columns."""
    columns = (replace(column, **meta) if column.name == name else column for column in described.columns)
    return replace(described, columns=tuple(columns))


class Loader:
    def __init__(self, folder, *tables, **options):
        self.folder, self.options = folder, options
        self.source = tables[0] if isinstance(tables[0], Source) else Source("s", tables)
        self.db = duckdb.connect(config={"threads": 1})
        create_bookkeeping(self.db, CATALOG["starloom"])

    def load(self, watch=lambda counts: None, **settings):
        """Gives the result for the first table."""
        settings = Settings(self.folder, "0123456789abcdef", **settings)
        reader = partial(open_reader, self.source, SourceOptions(**self.options), settings)
        self.results = sync_source(self.db, self.source, reader, settings, watch)
        return self.results[0]

    def changes(self):
        result = self.load()
        return result.inserted, result.updated, result.deleted

    def rows(self, name=None):
        found = next(each for each in self.source.tables if name in (None, each.name))
        columns = ", ".join(f'"{column.name}"' for column in found.columns)
        return self.sql(f"select {columns} from raw.{found.identifier} order by all")

    def problems(self):
        return self.sql("select record, reason, detail from raw._problems order by all")

    def sql(self, query):
        return self.db.execute(query).fetchall()
