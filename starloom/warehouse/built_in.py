"""Reads the tables of Starloom's own models, also where a model of the user's has taken the name of one."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import duckdb

from loaders import sql
from starloom.common.errors import RunError
from starloom.warehouse.base import Warehouse
from starloom.warehouse.working_file import WorkingFile


@contextmanager
def reading_built_in(
    warehouse: Warehouse, tables: Collection[str], store: WorkingFile | None = None
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection on which a bare name, such as orders, is Starloom's published marts.orders.

    A run that has just published passes its working file. Reading a table that is not published raises RunError.
    """
    names = {table: warehouse.built_in(table) for table in tables}
    with warehouse.reading(*names.values(), store=store) as db:
        listed = db.sql("select table_schema || '.' || table_name from information_schema.tables")
        present = {name for (name,) in listed.fetchall()}
        # A bare name must not lead to a table of the user's in marts.
        db.execute("set search_path = 'main'")
        for table, ours in names.items():
            if ours in present:
                db.execute(f"create temp view {sql.name(table.partition('.')[2])} as from {sql.qualified(ours)}")
        try:
            yield db
        except duckdb.CatalogException:
            if missing := [table for table, ours in names.items() if ours not in present]:
                raise RunError("model_not_published", models=missing) from None
            raise
