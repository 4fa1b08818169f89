"""Opens closed months again: on request, or because a clock that was ahead closed them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Self

from loaders import sql
from loaders.catalog import VALID_FROM, VALID_TO
from loaders.errors import SettingError
from loaders.landing import raw_table
from loaders.landing.raw_table import RawTable, utc_now
from starloom.domains.shop.closed_months import CLOSED_MONTHS_TABLE, keep_published
from starloom.warehouse.state import BuildState
from starloom.warehouse.working_file import WorkingFile

SQL = sql.statements(Path(__file__).with_suffix(".sql"))
CLOSING, CLOSINGS, VERSIONS = "settings__closing", "settings__closing__history", "opencart__order__history"


@dataclass(frozen=True)
class Reopen:
    """Opens a month and all later ones, when it is called with the build state."""

    month: date

    @classmethod
    def parse(cls, text: str) -> Self:
        if not re.fullmatch(r"[1-9]\d{3}-(0[1-9]|1[0-2])", text.strip(), re.ASCII):
            raise SettingError("month_invalid")
        return cls(date.fromisoformat(f"{text.strip()}-01"))

    def __call__(self, state: BuildState) -> None:
        keep_published(state)
        with state.store.transaction():
            self.apply(state.store)

    def apply(self, store: WorkingFile) -> None:
        """Does so inside the caller's transaction."""
        loaded = RawTable.all_loaded(store.db)
        for name in loaded.keys() & {CLOSING, CLOSINGS, CLOSED_MONTHS_TABLE}:
            statement = SQL["forget_published" if name == CLOSED_MONTHS_TABLE else "reopen"]
            store.db.execute(statement.format(table=loaded[name].rows), {"month": self.month})
            _mark_as_rewritten(loaded[name])


def void_future_closes(store: WorkingFile) -> bool:
    """Undoes what a load under a clock that was ahead has closed and dated. Tells whether there was such a load."""
    now, loaded = utc_now(), RawTable.all_loaded(store.db)
    tomorrow = {"tomorrow": now + timedelta(days=1)}
    histories = [loaded[name] for name in (CLOSINGS, VERSIONS) if name in loaded]
    if len(histories) < 2 or all((history.synced_at or now) <= tomorrow["tomorrow"] for history in histories):
        return False
    if store.db.execute(SQL["is_clock_behind"], tomorrow).fetchall()[0][0]:
        return False
    with store.transaction():
        for history in histories:
            if history.identifier == CLOSINGS:
                Reopen(*store.db.execute(SQL["first_month_closed_in_the_future"], tomorrow).fetchall()[0]).apply(store)
            store.db.execute(SQL["bring_back_to_the_present"].format(table=history.rows), {"now": now})
            for column in (VALID_FROM, VALID_TO):
                store.db.execute(SQL["correct_column"].format(table=history.rows, column=column))
            history.synced_at = history.scalar("select max(corrected) from future_times") or now
            _mark_as_rewritten(history)
    return True


def _mark_as_rewritten(raw: RawTable) -> None:
    """Has models and the next load look at every row of a table."""
    raw.bookmark = None
    raw.advance(is_logged=False)
    raw_table.save([raw])
