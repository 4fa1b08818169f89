"""Brings raw on a server up to the working file: by the change log where that reaches back far enough, or whole.

Rows go first and raw._tables last, and each step can be done twice. So no transaction has to span them.
"""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from loaders import sql
from loaders.catalog import Source, Table
from loaders.landing.raw_table import KEY_HASH, ROW_HASH, ROW_KEY, RawTable
from starloom.destinations.base import Copy, TargetDestination
from starloom.destinations.rows import Rows
from starloom.warehouse import SQL
from starloom.warehouse.base import Warehouse
from starloom.warehouse.working_file import WorkingFile

TABLES_AT_ONCE = 3
# How old the server's record of a load's time may get. On a server that is also a source, writing it for each load
# would move the binlog, and so cause the next load.
FRESHNESS_LAGS_BY = timedelta(minutes=5)


class Shipped(NamedTuple):
    """A row of raw._tables on the server."""

    table_name: str
    shape: str = ""
    load_id: int = 0
    logged_after: int = 0
    synced_at: datetime | None = None


COLUMNS = ", ".join(Shipped._fields)
Connect = Callable[[], AbstractContextManager[TargetDestination]]


class Shipper:
    def __init__(self, warehouse: Warehouse, store: WorkingFile, connect: Connect) -> None:
        self.warehouse, self.store, self.connect = warehouse, store, connect
        self.schema, self.present = f"{warehouse.prefix}raw", warehouse.relations_in(store, "raw")
        self.shipped = {row[0]: Shipped(*row) for row in warehouse.select(store, COLUMNS, "raw._tables")}

    def ship(self) -> None:
        with self.connect() as server:
            server.prepare_schema(self.schema)
        loaded = RawTable.all_loaded(self.store.db)
        sources = self.warehouse.workspace.catalog.values()
        tables = [(source, table) for source in sources for table in source.stored_tables if table.identifier in loaded]
        with ThreadPoolExecutor(TABLES_AT_ONCE, "load") as pool:
            states = list(pool.map(lambda pair: self._ship_table(*pair), tables))
        if len(states) != len(self.shipped) or any(map(self._is_news, states)):
            self._save(states)

    def prune(self) -> None:
        """Empties the server's change logs. raw._tables goes first, so that no model counts on what is gone."""
        if logged := [state.table_name for state in self.shipped.values() if state.logged_after < state.load_id]:
            self._save([state._replace(logged_after=state.load_id) for state in self.shipped.values()])
            self.warehouse.run_sql(self.store, *(f"delete from {self._table(f'{name}__changes')}" for name in logged))

    def _ship_table(self, source: Source, table: Table) -> Shipped:
        name = table.identifier
        last = self.shipped.get(name, Shipped(name)) if self.present.get(name) == "table" else Shipped(name)
        with self.store.db.cursor() as db:
            raw = RawTable.open(db, name)
            state = last._replace(load_id=raw.load_id, synced_at=raw.synced_at)
            if last.load_id == raw.load_id and last.shape.startswith(f"{raw.shape} "):
                return state
            with self.connect() as server:
                rows = _rows(raw, source, table)
                types = server.column_types(rows)
                shape = f"{raw.shape} {hashlib.sha256(str(types or '').encode()).hexdigest()[:8]}"
                if shape == last.shape and _is_logged_since(raw, last.load_id):
                    # The server's log has the table's types, which a value that came and went need not fit.
                    with_log = f"{rows.query} union all select {sql.names(rows.types)} from {raw.changes}"
                    if server.column_types(replace(rows, query=with_log)) == types:
                        self._ship_changes(server, raw, rows, since=last.load_id)
                        return state
                self._ship_whole(server, name, rows)
            return state._replace(shape=shape, logged_after=raw.load_id)

    def _ship_whole(self, server: TargetDestination, name: str, rows: Rows) -> None:
        if self.present.get(name) == "view":
            server.execute(f"drop view {self._table(name)}")
        # Staged under another name, so that a table which is there is always whole.
        if self.present.get(name) == "table" or name == "_tables":
            server.stage(staged := (self.schema, f"{name}__new"), rows)
            server.swap(staged, (self.schema, name))
        else:
            server.stage((self.schema, name), rows)
        if f"{name}__changes" in self.present:
            server.execute(f"drop table {self._table(f'{name}__changes')}")

    def _ship_changes(self, server: TargetDestination, raw: RawTable, rows: Rows, since: int) -> None:
        """Stages the log since that load, adds it to the server's log, and merges its last images into the table."""
        name, log_columns = raw.identifier, [*rows.types, "_load_id", "_operation", "_image"]
        query = SQL["log_since"].format(
            columns=sql.names(log_columns), key=sql.names(rows.key), changes=raw.changes, since=since
        )
        server.stage(source := (self.schema, f"{name}__new"), replace(rows, query=query, references=()))
        log, staged = self._table(f"{name}__changes"), server.name(*source)
        if f"{name}__changes" not in self.present:
            options, table = server.table_options(), self._table(name)
            server.execute(SQL["create_log"].format(log=log, options=options, table=table, staged=staged))
        logged, columns, key = (", ".join(map(server.name, names)) for names in (log_columns, rows.types, rows.key))
        server.execute(
            f"delete from {log} where _load_id > {since}",
            f"insert into {log} ({logged}) select {logged} from {staged}",
        )
        changed_keys = f"select {key} from {staged} where _is_last"
        new_rows = f"select {columns} from {staged} where _is_last and _image = 'after'"
        server.apply([Copy((self.schema, name), changed_keys, list(map(server.name, rows.key)), source, new_rows)])
        server.execute(f"drop table {staged}")

    def _is_news(self, state: Shipped) -> bool:
        """Whether the server's row must be written again."""
        last = self.shipped.get(state.table_name)
        if not last or state != last._replace(synced_at=state.synced_at):
            return True
        return bool(state.synced_at and last.synced_at and state.synced_at - last.synced_at > FRESHNESS_LAGS_BY)

    def _save(self, states: list[Shipped]) -> None:
        db = self.store.db
        db.execute("create or replace temp table shipped as from raw._tables limit 0")
        db.executemany(f"insert into shipped ({COLUMNS}) values (?, ?, ?, ?, ?)", states)
        with self.connect() as server:
            self._ship_whole(server, "_tables", Rows(db, "from shipped"))

    def _table(self, name: str) -> str:
        return self.warehouse.table(f"raw.{name}")


def _is_logged_since(raw: RawTable, load_id: int) -> bool:
    """Whether the log has every change after that load. It lacks a load of a working file that was since restored."""
    if not raw.logged_after <= load_id < raw.load_id:
        return False
    count = f"select count(*) from {raw.changes} where _load_id = {load_id}"
    return load_id == raw.logged_after or bool(raw.scalar(count))


def _rows(raw: RawTable, source: Source, table: Table) -> Rows:
    columns = [name for name in raw.db.sql(f"from {raw.rows}").columns if name not in (ROW_HASH, KEY_HASH)]
    key = table.key or tuple(name for name in columns if name == ROW_KEY)
    other_keys = {other.key[0] for other in source.tables if len(other.key) == 1 and other != table}
    references = tuple(name for name in columns if name in other_keys and name not in table.key[:1])
    return Rows(raw.db, f"select {sql.names(columns)} from {raw.rows}", key, references)
