"""Brings raw on a server up to the working file: by the change log where that reaches back far enough, or whole.

Rows go first and positions last, and each step can be done twice. So no transaction has to span them.
"""

import hashlib
import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import duckdb

from loaders import sql
from loaders.catalog import Source, Table
from loaders.landing.raw_table import KEY_HASH, ROW_HASH, ROW_KEY, RawTable
from starloom.warehouse.working_file import WorkingFile

if TYPE_CHECKING:
    from starloom.warehouse.remote.base import RemoteWarehouse

STATE = "table_name, shape, load_id, logged_after, synced_at"
TABLES_AT_ONCE = 3
# On a server that is also a source, writing each load's time would move its binlog and cause the next load.
FRESHNESS_LAGS_BY = timedelta(minutes=5)


@dataclass(frozen=True)
class Shipment:
    db: duckdb.DuckDBPyConnection
    query: str
    key: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    """Columns that hold the key of another table, and that models therefore look rows up by."""

    @property
    def types(self) -> dict[str, str]:
        rows = self.db.sql(self.query)
        return {name: str(kind).lower() for name, kind in zip(rows.columns, rows.types, strict=True)}


def ship(warehouse: "RemoteWarehouse", store: WorkingFile) -> None:
    # Load ids start again in a new working file, so a position counts only for the file that it came from.
    if not (origin := store.recall("origin")):
        store.remember("origin", origin := secrets.token_hex(8))
    if not (present := set(warehouse.tables_in("raw"))):
        warehouse.create_raw_schema()
    shipped = {row[0]: row for row in warehouse.bookkeeping(store, STATE, "_tables")}

    def ship_table(source: Source, table: Table) -> tuple[Any, ...] | None:
        with store.db.cursor() as db:
            raw = RawTable.open(db, name := table.identifier)
            if not raw.load_id:
                return None
            rows = _rows(raw, source, table)
            _, shape, load_id, logged_after, _ = shipped.get(name, (name, "", 0, 0, None))
            stem = f"{origin} {raw.shape} "
            if not (name in present and shape.startswith(stem) and load_id == raw.load_id):
                own_shape = warehouse.shape_of(rows)
                new_shape = stem + hashlib.sha256(own_shape.encode()).hexdigest()[:8]
                is_logged = name in present and shape == new_shape and raw.logged_after <= load_id <= raw.load_id
                # The server's log has the table's types, which a value that came and went need not fit.
                with_log = f"{rows.query} union all select {sql.names(rows.types)} from {raw.changes}"
                if is_logged and warehouse.shape_of(replace(rows, query=with_log)) == own_shape:
                    _ship_changes(warehouse, raw, rows, load_id, has_log=f"{name}__changes" in present)
                else:
                    _ship_whole(warehouse, name, rows, present)
                    shape, logged_after = new_shape, raw.load_id
            return name, shape, raw.load_id, logged_after, raw.synced_at

    with ThreadPoolExecutor(TABLES_AT_ONCE, "load") as pool:
        tables = [(source, table) for source in warehouse.workspace.catalog.values() for table in source.tables]
        states = [state for state in pool.map(lambda each: ship_table(*each), tables) if state]

    problems = str(store.load_ids()["_problems"])
    if "_problems" not in present or shipped.get("_problems", ())[1:2] != (problems,):
        _ship_whole(warehouse, "_problems", Shipment(store.db, "from raw._problems"), present)
    states.append(("_problems", problems, 0, 0, None))
    if any(_is_news(state, shipped.get(state[0])) for state in states):
        _save(warehouse, store, states)


def prune(warehouse: "RemoteWarehouse", store: WorkingFile) -> None:
    """The server's change logs follow the store's. Positions go first, so that no model counts on what is gone."""
    states = warehouse.bookkeeping(store, STATE, "_tables")
    used = {name: min(RawTable.open(store.db, name).logged_after, load_id) for name, _, load_id, *_ in states}
    if behind := [name for name, _, _, logged_after, _ in states if logged_after < used[name]]:
        _save(warehouse, store, [(*state[:3], max(state[3], used[state[0]]), state[4]) for state in states])
        warehouse.execute(
            *(
                f"delete from {warehouse.table(f'raw.{name}__changes')} where _load_id <= {used[name]}"
                for name in behind
            )
        )


def _rows(raw: RawTable, source: Source, table: Table) -> Shipment:
    columns = [name for name in raw.db.sql(f"from {raw.rows}").columns if name not in (ROW_HASH, KEY_HASH)]
    other_keys = {other.key[0] for other in source.tables if len(other.key) == 1 and other != table}
    references = tuple(name for name in columns if name in other_keys and name not in table.key[:1])
    return Shipment(raw.db, f"select {sql.names(columns)} from {raw.rows}", table.key or (ROW_KEY,), references)


def _ship_whole(warehouse: "RemoteWarehouse", name: str, rows: Shipment, present: set[str]) -> None:
    if name in present:
        warehouse.stage(f"{name}__new", rows)
        warehouse.swap(f"{name}__new", name)
    else:
        warehouse.stage(name, rows)
    if f"{name}__changes" in present:
        warehouse.execute(f"drop table {warehouse.table(f'raw.{name}__changes')}")


def _ship_changes(warehouse: "RemoteWarehouse", raw: RawTable, rows: Shipment, since: int, *, has_log: bool) -> None:
    name = raw.identifier
    logged = [*rows.types, "_load_id", "_operation", "_image"]
    query = f"""
        select {sql.names(logged)},
            row_number() over (partition by {sql.names(rows.key)} order by _load_id desc, _image) = 1 as _is_last
        from {raw.changes} where _load_id > {since}"""
    warehouse.stage(staged := f"{name}__new", replace(rows, query=query, references=()))
    log, new = warehouse.table(f"raw.{name}__changes"), warehouse.table(f"raw.{staged}")
    if not has_log:
        columns = (
            f"kept.*, fresh._load_id, fresh._operation, fresh._image from {warehouse.table(f'raw.{name}')} as kept"
        )
        warehouse.execute(f"create table {log} as select {columns} cross join {new} as fresh limit 0")
    columns = ", ".join(map(warehouse.name, logged))
    warehouse.execute(
        f"delete from {log} where _load_id > {since}", f"insert into {log} ({columns}) select {columns} from {new}"
    )
    warehouse.merge(staged, name, rows)
    warehouse.execute(f"drop table {new}")


def _is_news(state: tuple[Any, ...], shipped: tuple[Any, ...] | None) -> bool:
    return not shipped or state[:4] != shipped[:4] or bool(state[4] and state[4] - shipped[4] > FRESHNESS_LAGS_BY)


def _save(warehouse: "RemoteWarehouse", store: WorkingFile, states: list[tuple[Any, ...]]) -> None:
    store.db.execute("create or replace temp table shipped as from raw._tables limit 0")
    store.db.executemany(f"insert into shipped ({STATE}) values (?, ?, ?, ?, ?)", states)
    _ship_whole(warehouse, "_tables", Shipment(store.db, "from shipped"), {"_tables"})
