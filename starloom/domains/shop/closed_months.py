"""Keeps the revenue at which each closed month was published, so that a new rate or status class shows as a change."""

from loaders.catalog import Table
from loaders.landing.extract import Extract, Reader, Settings, format_value, text_batch, unchanged
from loaders.landing.raw_table import RawTable
from loaders.landing.sync import Observer, sync_source
from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.warehouse.built_in import reading_built_in
from starloom.warehouse.state import BuildState

CLOSED_MONTHS_TABLE = "settings__closed_months"
CLOSED_MONTHS_SQL = (
    "select month_start, reporting_currency, revenue_at_close from monthly_close where closed_at is not null"
)
# What format 2 published has no such column.
WAITING_SQL = """
    from (from monthly_close union all by name select 0 as orders_at_unclear_status)
    where closed_at is null and orders_at_unclear_status > 0"""
CLOSING_TABLES = ("settings__closing__history", "settings__general")
"""The raw tables that decide which months are closed, and in what currency."""


class ClosedMonthsReader(Reader):
    """The reader of raw.settings__closed_months. It only adds rows.

    Its bookmark stands for the published loads of CLOSING_TABLES, so the months are read once for each close.
    While a month may be waiting for the meaning of a status, there is none.
    """

    def __init__(self, state: BuildState, project: str | None, notes: list[Message]) -> None:
        self.warehouse, self.notes, self.closing = state.warehouse, notes, _closing_to_keep(state, project)

    def read(self, table: Table, raw: RawTable) -> Extract:
        if self.closing in (None, raw.bookmark):
            return unchanged(table, raw)
        try:
            with reading_built_in(self.warehouse, ["marts.monthly_close"]) as db:
                published = db.execute(CLOSED_MONTHS_SQL).fetchall()
                may_wait = db.execute(WAITING_SQL).fetchall()
        except RunError as error:
            # The published warehouse is gone or changed. This run publishes it again, and a later load keeps that.
            self.notes.append(Message("closed_months_unreadable", cause=error.message))
            return unchanged(table, raw)
        kept = raw.db.execute(f"select month_start, currency from {raw.rows}").fetchall() if raw.holds(table) else []
        new_rows = [list(map(format_value, row)) for row in published if row[:2] not in kept]
        names = [column.name for column in table.columns]
        batches = [text_batch(names, zip(*new_rows, strict=True))] if new_rows else []
        return Extract(table, batches, scope_sql="false", bookmark=None if may_wait else self.closing)


def keep_published(state: BuildState) -> None:
    """Keeps them now, whatever has changed. Once their table is rewritten, the last publication counts as read."""
    workspace, reader = state.warehouse.workspace, ClosedMonthsReader(state, project="any other", notes=[])
    if reader.closing:
        source = workspace.catalog["settings"].only("closed_months")
        sync_source(state.store.db, source, lambda: reader, Settings(workspace.folder, workspace.hash_key), Observer())


def _closing_to_keep(state: BuildState, project: str | None) -> str | None:
    """The bookmark for the published months. None unless the shop must be built anyway, so that they cause no build."""
    loads, last = state.loads(), state.publication()
    # With another load of this table, that publication has been read, or is of a shop that was removed since.
    if not last or not (kept := loads.get(CLOSED_MONTHS_TABLE)) or kept != last.loads.get(CLOSED_MONTHS_TABLE):
        return None
    sources = (source for source in state.warehouse.workspace.catalog.values() if source.domain == "shop")
    tables = (table.identifier for source in sources for table in source.tables)
    if project in (None, last.project) and all(loads.get(name) == last.loads.get(name) for name in tables):
        return None
    return repr([last.loads.get(name) for name in CLOSING_TABLES])
