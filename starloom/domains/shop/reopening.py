"""Opens closed months again: on request, or because a clock that was ahead closed them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Self

from loaders import sql
from loaders.catalog import HISTORY, VALID_FROM, VALID_TO
from loaders.errors import SettingError, unknown
from loaders.landing.raw_table import RawTable, utc_now
from starloom.domains.shop.closed_months import CLOSED_MONTHS_TABLE, keep_published
from starloom.warehouse.erasure import mark_as_rewritten
from starloom.warehouse.state import BuildState
from starloom.warehouse.working_file import WorkingFile

SQL = sql.statements(Path(__file__).with_suffix(".sql"))
CLOSING, CLOSINGS = "settings__closing", "settings__closing__history"


@dataclass(frozen=True)
class Reopen:
    """Opens a month and all later ones, in one shop or in each that is listed, when called with the build state."""

    month: date
    shop: str | None = None

    @classmethod
    def parse(cls, text: str, shop: str | None = None) -> Self:
        if not re.fullmatch(r"[1-9]\d{3}-(0[1-9]|1[0-2])", text.strip(), re.ASCII):
            raise SettingError("month_invalid")
        return cls(date.fromisoformat(f"{text.strip()}-01"), shop)

    def __call__(self, state: BuildState) -> None:
        shops = list(state.warehouse.workspace.config.sources.of_kind("opencart"))
        if self.shop is not None and self.shop not in shops:
            raise SettingError(unknown("shop", self.shop, shops))
        keep_published(state, notes=[])
        with state.store.transaction():
            _reopen(state.store, [self.shop] if self.shop else shops, self.month)


def _reopen(store: WorkingFile, shops: list[str], month: date) -> None:
    """Does so inside the caller's transaction."""
    loaded = RawTable.all_loaded(store.db)
    for name in loaded.keys() & {CLOSING, CLOSINGS, CLOSED_MONTHS_TABLE}:
        statement = SQL["forget_published" if name == CLOSED_MONTHS_TABLE else "reopen"]
        store.db.execute(statement.format(table=loaded[name].rows), {"month": month, "shops": shops})
        mark_as_rewritten(loaded[name])


def void_future_closes(store: WorkingFile, shops: Collection[str]) -> bool:
    """Undoes what a load under a clock that was ahead has closed and dated. Tells whether there was such a load."""
    now, loaded = utc_now(), RawTable.all_loaded(store.db)
    tomorrow = {"tomorrow": now + timedelta(days=1)}
    shops = [shop for shop in shops if f"{shop}__order{HISTORY}" in loaded]
    if not shops or CLOSINGS not in loaded:
        return False
    histories = [loaded[name] for name in (CLOSINGS, *(f"{shop}__order{HISTORY}" for shop in shops))]
    if all((history.synced_at or now) <= tomorrow["tomorrow"] for history in histories):
        return False
    if any(store.db.execute(SQL["is_clock_behind"].format(shop=shop), tomorrow).fetchall()[0][0] for shop in shops):
        return False
    with store.transaction():
        for shop, month in store.db.execute(SQL["first_month_closed_in_the_future"], tomorrow).fetchall():
            _reopen(store, [shop], month)
        for history in (RawTable.open(store.db, each.identifier) for each in histories):
            store.db.execute(SQL["bring_back_to_the_present"].format(table=history.rows), {"now": now})
            for column in (VALID_FROM, VALID_TO):
                store.db.execute(SQL["correct_column"].format(table=history.rows, column=column))
            history.synced_at = history.scalar("select max(corrected) from future_times") or now
            mark_as_rewritten(history)
    return True
