"""Brings what earlier releases stored up to date. Each step can be killed and done again."""

import ast
import json

from loaders import sql
from loaders.landing.raw_table import RawTable
from starloom.warehouse.base import Warehouse
from starloom.warehouse.local import DuckDBWarehouse
from starloom.warehouse.working_file import WorkingFile, append_key_of


def migrate(warehouse: Warehouse, store: WorkingFile) -> None:
    """This is the first step of a run to change the warehouse, so it claims that first."""
    warehouse.claim(store)
    _type_the_keys_of_appending_exports(store)
    # Format 1 is known by raw._models, which goes last. All that goes is derived: the next build makes it anew.
    local = DuckDBWarehouse(warehouse.workspace)
    if local.kind(store, "raw._models"):
        store.db.execute("delete from raw._state where name in ('build', 'built', 'origin') or name like 'published %'")
        _drop_columns_added_by_dbt(store)
        _drop_what_dbt_kept_in_raw(local, store)
    if not warehouse.builds_in_working_file and warehouse.kind(store, "raw._models"):
        warehouse.drop(store, "raw._state")
        _drop_what_dbt_kept_in_raw(warehouse, store)


def _type_the_keys_of_appending_exports(store: WorkingFile) -> None:
    """Formats 1 and 2 stored the key's names and types as the text of two lists, as in ['id'] ['BIGINT']."""
    for name, content in store.db.execute("from raw._state where name like 'appended by %'").fetchall():
        names, _, types = json.loads(content).rpartition("] [")
        key = list(zip(ast.literal_eval(f"{names}]"), ast.literal_eval(f"[{types}"), strict=True))
        forget = f"delete from raw._state where name = {sql.text(name)}"
        store.set_state(append_key_of(name.removeprefix("appended by ")), key, together_with=forget)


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
