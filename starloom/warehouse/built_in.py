"""Reads the tables of Starloom's own models, also where a model of the user's has taken the name of one."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import duckdb

from loaders import sql
from starloom.warehouse.base import Warehouse
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.package import PREFIX


@contextmanager
def reading_built_in(
    warehouse: Warehouse, tables: Collection[str], store: WorkingFile | None = None
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection on which a bare name, such as fct_orders, is Starloom's published marts.fct_orders."""
    candidates = {table: [table.replace(".", f".{PREFIX}"), table] for table in tables}
    names = [name for both in candidates.values() for name in both]
    with warehouse.reading_in_a_run(store, *names) if store else warehouse.reading(*names) as db:
        present = {
            name for (name,) in db.sql("select schema_name || '.' || table_name from duckdb_tables()").fetchall()
        }
        for table, both in candidates.items():
            if ours := next((name for name in both if name in present), None):
                db.execute(f"create temp view {sql.name(table.partition('.')[2])} as from {sql.qualified(ours)}")
        yield db
