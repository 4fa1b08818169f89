"""Brings what an earlier release stored up to date. Each step can be killed and done again."""

from starloom.warehouse.base import Warehouse
from starloom.warehouse.working_file import WorkingFile


def migrate(warehouse: Warehouse, store: WorkingFile) -> None:
    """Drops the build state that dbt kept in raw in 0.1.0. It is derived: the next build makes every merge anew."""
    relations = warehouse.relations_in(store, "raw")
    if "_models" not in relations:
        return
    # dbt made an empty table for each source that had had no load. A placeholder view takes its place.
    loaded = {name for (name,) in warehouse.select(store, "table_name", "raw._tables")}
    described = {table.identifier for source in warehouse.workspace.catalog.values() for table in source.tables}
    for name in sorted(described & relations.keys() - loaded - {"_tables", "_problems"}):
        if not warehouse.run_sql(store, f"select 1 from {warehouse.table(f'raw.{name}')} limit 1"):
            warehouse.drop(store, f"raw.{name}")
    store.db.execute("delete from raw._state where name in ('build', 'built', 'origin') or name like 'published %'")
    if not warehouse.builds_in_working_file:
        warehouse.drop(store, "raw._state")
    # If 0.1.0 has built here after a later release did, that release's record of the builds is out of date.
    for table in ("state._invocations", "state._builds", "raw._models"):
        warehouse.drop(store, table)
