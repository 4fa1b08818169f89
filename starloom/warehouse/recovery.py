"""What a run does after the working file is lost, so that readers never get less than they had."""

import shutil
from contextlib import suppress

import duckdb

from loaders import sql
from loaders.landing import raw_table
from loaders.messages import Message
from starloom.common.atomic import replacing
from starloom.warehouse import SQL
from starloom.warehouse.base import Warehouse
from starloom.warehouse.state import BuildState
from starloom.warehouse.working_file import StateKey, open_working_file

WAS_RESTORED = StateKey("was restored", bool)
NOTE, SERVER_NOTE = Message("restored_from_published_file"), Message("restored_from_server")


def restore_working_file(warehouse: Warehouse) -> None:
    """Makes a lost working file again from the published one, which has the only other copy of any history.

    Another program may have changed that file, so the next load is a full refresh.
    """
    workspace = warehouse.workspace
    if workspace.working_file.exists() or not warehouse.builds_in_working_file or not warehouse.is_published():
        return
    with suppress(duckdb.Error), replacing(workspace.working_file) as draft:
        shutil.copyfile(workspace.published_file, draft)
        with open_working_file(workspace, draft) as store:
            store.db.execute(SQL["forget_exports"])
            for (table,) in store.db.execute(SQL["appended_tables"]).fetchall():
                store.db.execute(f"drop table raw.{table}")
            store.set_state(WAS_RESTORED, True)


def take_history_from_the_server(state: BuildState) -> bool:
    """Copies back what no source can give again, where the server has a later load of it. Tells if it had any."""
    warehouse, workspace = state.warehouse, state.warehouse.workspace
    if not state.is_another_working_file() or not warehouse.is_published():
        return False
    shipped, loads = dict(warehouse.select(state.store, "table_name, load_id", "raw._tables")), state.loads()
    newer = {name for name, load_id in shipped.items() if name not in loads or load_id > loads[name].load_id}
    tables = [table for name in workspace.loaded_source_names for table in workspace.catalog[name].tables]
    histories = [table.history_table for table in tables if table.history]
    kept = [*histories, *(table for table in tables if table.append_only)]
    on_the_server = warehouse.relations_in(state.store, "raw")
    kept = [table for table in kept if table.identifier in newer and table.identifier in on_the_server]
    for table in kept:
        with warehouse.reading(name := f"raw.{table.identifier}") as db:
            rows = db.sql(f"from {sql.qualified(name)}").to_arrow_table()
        with state.store.transaction():
            raw_table.restore(state.store.db, table, rows, is_history=table in histories)
    return bool(kept)


def sources_only_on_the_server(state: BuildState) -> set[str]:
    """The sources that a server's warehouse has rows of, and that the working file has never loaded."""
    warehouse = state.warehouse
    lacking = set(warehouse.workspace.config.source_names) - state.loaded_sources()
    if warehouse.builds_in_working_file or not lacking:
        return set()
    shipped = {name for (name,) in warehouse.select(state.store, "table_name", "raw._tables")}
    catalog = warehouse.workspace.catalog
    return {name for name in lacking if any(table.identifier in shipped for table in catalog[name].tables)}
