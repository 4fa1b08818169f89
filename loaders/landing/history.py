"""Keeps the versions of the columns that a table lists under meta.history, in a table of raw beside it.

A version is valid from the load that first saw it until the load that saw it change or go. The history has a load id
and a change log like any raw table, and its bookmark is the load id of the rows that it has caught up with.
"""

import hashlib
from datetime import datetime, timedelta

from loaders.catalog import VALID_FROM, VALID_TO, Table
from loaders.landing.raw_table import Columns, RawTable
from loaders.landing.step import MOST_LOGGED_ROWS


def keep_history(table: Table, raw: RawTable, history: RawTable, loaded_at: datetime) -> None:
    """Brings a table's history up to its rows, inside the caller's transaction. The caller saves `history`."""
    kept = [*table.key, *table.history]
    # Versions must stay in order, also where the clock is set back.
    history.synced_at = max(loaded_at, (history.synced_at or datetime.min) + timedelta(microseconds=1))
    now = f"timestamp '{history.synced_at}'"
    versions = f"select {Columns(kept)}, {now} as {VALID_FROM}, null::timestamp as {VALID_TO} from {raw.rows}"
    shape = hashlib.sha256(f"{kept} {raw.db.sql(versions).types}".encode()).hexdigest()[:16]
    is_new, is_reshaped = not history.load_id, history.shape != shape
    if is_reshaped:
        history.widen_to(versions, shape)

    if is_new:
        raw.db.execute(f"insert into {history.rows} {versions}")
    elif is_reshaped or history.bookmark != str(raw.load_id):
        # Where the change log reaches back far enough, only the keys in it are compared.
        is_whole = is_reshaped or raw.logged_after > int(history.bookmark or 0)
        log = f"(from {raw.changes} where _load_id > {history.bookmark}) as log"
        kind, in_scope = ("view", "") if is_whole else ("table", f"semi join {log} on {Columns(table.key):log=stored}")
        [[count]] = history.run("compare_versions", versions=versions, kept=Columns(kept), kind=kind, in_scope=in_scope)
        if count:
            history.advance(is_logged=count <= MOST_LOGGED_ROWS)
            history.run("apply_versions", now=now, is_logged=count <= MOST_LOGGED_ROWS)
    if is_reshaped:
        history.advance(is_logged=False)
    history.bookmark = str(raw.load_id)
