"""Brings what 0.1.0 stored up to date. It is known by raw._models, which goes last, so a kill does no harm.

All that goes is derived: the next build makes every merge anew.
"""

from loaders import sql
from loaders.landing.raw_table import RawTable
from starloom.warehouse.base import Warehouse
from starloom.warehouse.local import DuckDBWarehouse
from starloom.warehouse.working_file import WorkingFile


def migrate(warehouse: Warehouse, store: WorkingFile) -> None:
    local = DuckDBWarehouse(warehouse.workspace)
    if local.kind(store, "raw._models"):
        store.db.execute("delete from raw._state where name in ('build', 'built', 'origin') or name like 'published %'")
        _drop_columns_added_by_dbt(store)
        _drop_what_dbt_kept_in_raw(local, store)
    if not warehouse.builds_in_working_file and warehouse.kind(store, "raw._models"):
        warehouse.drop(store, "raw._state")
        _drop_what_dbt_kept_in_raw(warehouse, store)


def _drop_columns_added_by_dbt(store: WorkingFile) -> None:
    """dbt added a YAML's new column to a loaded table, empty, and not to its change log."""
    for raw in RawTable.all_loaded(store.db).values():
        if raw.identifier != "_problems":
            columns, logged = (store.db.sql(f"from {table}").columns for table in (raw.rows, raw.changes))
            for name in set(columns) - set(logged):
                store.db.execute(f"alter table {raw.rows} drop column {sql.name(name)}")


def _drop_what_dbt_kept_in_raw(warehouse: Warehouse, store: WorkingFile) -> None:
    """That is an empty table for each source that had had no load, and the record of its builds."""
    loaded = {name for (name,) in warehouse.select(store, "table_name", "raw._tables")}
    described = {table.identifier for source in warehouse.workspace.catalog.values() for table in source.tables}
    never_loaded = described.intersection(warehouse.relations_in(store, "raw")) - loaded - {"_tables", "_problems"}
    for name in sorted(never_loaded):
        if not warehouse.run_sql(store, f"select 1 from {warehouse.table(f'raw.{name}')} limit 1"):
            warehouse.drop(store, f"raw.{name}")
    # If 0.1.0 has built here after a later release did, that release's record of the builds is out of date.
    for table in ("state._invocations", "state._builds", "raw._models"):
        warehouse.drop(store, table)
