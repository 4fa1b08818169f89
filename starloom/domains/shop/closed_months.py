"""Keeps the figures at which each closed month was published, so that a new rate or status class shows as a change."""

from pathlib import Path

from loaders import sql
from loaders.catalog import Table
from loaders.landing.extract import Extract, Reader, Settings, rows_batch, unchanged
from loaders.landing.raw_table import RawTable
from loaders.landing.sync import sync_source
from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.warehouse.state import BuildState

SQL = sql.statements(Path(__file__).with_suffix(".sql"))
CLOSED_MONTHS_TABLE = "settings__closed_months"
CLOSING_TABLES = ("settings__closing__history", "settings__general")
"""The raw tables that decide which months are closed, and in what currency."""


class ClosedMonthsReader(Reader):
    """The reader of raw.settings__closed_months. It only adds rows, and carries those of format 2 over.

    Its bookmark stands for the published loads of CLOSING_TABLES, so the months are read once for each close.
    While a month may be waiting for the meaning of a status, there is none.
    """

    def __init__(self, state: BuildState, notes: list[Message], *, is_due: bool = True) -> None:
        self.warehouse, self.notes, self.closing = state.warehouse, notes, _unread_closing(state) if is_due else None

    def read(self, table: Table, raw: RawTable) -> Extract:
        rows, bookmark = [], raw.bookmark
        if self.closing not in (None, bookmark):
            try:
                with self.warehouse.reading_built_in(["marts.monthly_close"]) as db:
                    rows = db.execute(SQL["published"]).fetchall()
                    bookmark = None if db.execute(SQL["waiting"]).fetchall() else self.closing
            except RunError as error:
                # The published warehouse is gone or changed. This run publishes it again, and a later load keeps that.
                self.notes.append(Message("closed_months_unreadable", cause=error.message))
        elif not is_of_format_2(raw):
            return unchanged(table, raw)
        rows += raw.db.execute(SQL["kept"]).fetchall() if raw.load_id else []
        # Of two rows with one key, the one that was kept comes last, and stays.
        by_key = {row[: len(table.key)]: row for row in rows}
        names = [column.name for column in table.columns]
        return Extract(table, [rows_batch(names, by_key.values())] if rows else [], bookmark=bookmark)


def is_of_format_2(raw: RawTable) -> bool:
    """Whether it lacks `shop`. Rows that were restored from a server have the column, empty."""
    return bool(raw.load_id) and (
        "shop" not in raw.db.sql(f"from {raw.rows}").columns
        or raw.scalar(f"select count(*) > count(shop) from {raw.rows}")
    )


def keep_published(state: BuildState, notes: list[Message]) -> None:
    """Keeps them now. This comes before any rewrite of their table, after which the last publication counts as read."""
    if CLOSED_MONTHS_TABLE in state.loads():
        load_setting(state, "closed_months", ClosedMonthsReader(state, notes))


def load_setting(state: BuildState, table: str, reader: Reader) -> None:
    """Loads one table of the settings at once, ahead of the sources."""
    workspace = state.warehouse.workspace
    source = workspace.catalog["settings"].only(table)
    sync_source(state.store.db, source, lambda: reader, Settings(workspace.folder, workspace.hash_key), lambda _: None)


def is_build_due(state: BuildState, project: str | None) -> bool:
    """Whether there must be a build anyway, so that keeping the published months causes none."""
    last = state.publication()
    return not last or project not in (None, last.project) or state.loads() != last.loads


def _unread_closing(state: BuildState) -> str | None:
    """The bookmark for the published months, if they may not have been kept yet."""
    last, kept = state.publication(), state.loads().get(CLOSED_MONTHS_TABLE)
    # With another load of this table, that publication has been read, or is of a shop that was removed since.
    if not last or not kept or kept != last.loads.get(CLOSED_MONTHS_TABLE):
        return None
    return repr([last.loads.get(name) for name in CLOSING_TABLES])
