"""A query of the report, and the shapes in which a template reads it. Each is worked out once, when first read.

The shapes by period need the columns day, store_id and amount. Every other column but `item` is summed too.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from loaders.sql import statements
from starloom.outputs.report.charts import Bar, Day, bars_of
from starloom.outputs.report.periods import NO_DATE, Period

Row = dict[str, Any]
Store = int | str
"""A store's id, or an empty text for all stores together."""
View = tuple[str, str]
"""The keys of a period and of a store."""
RANKED, DRIVERS = 8, 4
SQL = statements(Path(__file__).with_suffix(".sql"))


class Figure(NamedTuple):
    value: Decimal | int | None
    is_partial: bool
    """Whether it leaves out records that have no amount."""


@dataclass
class Query:
    db: duckdb.DuckDBPyConnection
    sql: str
    periods: Sequence[Period] = ()
    _rankings: dict[str, dict[View, list[Row]]] = field(default_factory=dict)

    @cached_property
    def rows(self) -> list[Row]:
        return self._fetch(self.sql)

    @property
    def row(self) -> Row:
        return self.rows[0]

    @cached_property
    def labels(self) -> dict[Any, str]:
        """A label for each item, from the columns item, name, detail and id. Equal names get the detail, or the id."""
        return dict(self.db.sql(SQL["labels"].format(query=self.sql)).fetchall())

    @cached_property
    def top(self) -> list[Row]:
        """The largest items and a row with the rest, from the columns item and amount alone."""
        return self._rank(f"select '' as period, '' as store, * from ({self.sql})")["", ""]

    @cached_property
    def days(self) -> list[date]:
        return [day for (day,) in self.db.sql(f"select distinct day from ({self._facts})").fetchall()]

    def has(self, period: Period, store: Store) -> bool:
        """Whether there are records in the period, or in one that it is compared with."""
        return (period.key, str(store)) in self._totals

    def totals(self, period: Period, store: Store = "", role: str = "now") -> Row:
        """The sums, with the number of `records`, of those `left_out` for lack of an amount, and of the `undated`."""
        return self._totals.get((period.key, str(store)), {}).get(role) or defaultdict(int)

    def headlines(self, period: Period, store: Store = "") -> dict[str, dict[str, Figure]]:
        """The sum, the count and the average, each by role: now, before or year_ago."""
        figures: dict[str, dict[str, Figure]] = defaultdict(dict)
        for role in period.spans:
            totals = self.totals(period, store, role)
            known, is_partial = totals["records"] - totals["left_out"], bool(totals["left_out"])
            figures["sum"][role] = Figure(totals["amount"], is_partial)
            figures["count"][role] = Figure(totals["records"], False)
            figures["average"][role] = Figure(totals["amount"] / known if known else None, is_partial)
        return figures

    def chart(self, period: Period, store: Store = "") -> tuple[str, list[Bar]]:
        return bars_of(self._by_day[str(store)], period)

    def ranking(self, period: Period, store: Store = "") -> list[Row]:
        """The items with the largest amounts, and a row with the rest."""
        if "now" not in self._rankings:
            self._rankings["now"] = self._rank(f"from {self._item_sums} where role = 'now'")
        return self._rankings["now"][period.key, str(store)]

    def drivers(self, period: Period, store: Store, role: str) -> list[Row]:
        """The items whose amounts changed most since an earlier period, and a row with the rest."""
        if role not in self._rankings:
            changes = SQL["changes"].format(item_sums=self._item_sums, role=role)
            self._rankings[role] = self._rank(changes, "abs(amount) desc", DRIVERS)
        return self._rankings[role][period.key, str(store)]

    @property
    def _facts(self) -> str:
        return SQL["facts"].format(query=self.sql, no_date=NO_DATE)

    @cached_property
    def _totals(self) -> dict[View, dict[str, Row]]:
        facts = SQL["counted"].format(facts=self._facts, no_date=NO_DATE)
        views = self._by_view(self._sum_by_view(facts, item="''"))
        return {view: {row["role"]: row for row in rows} for view, rows in views.items()}

    @cached_property
    def _by_day(self) -> dict[str, list[Day]]:
        days = defaultdict(list)
        for store, *day in self.db.sql(SQL["by_day"].format(facts=self._facts)).fetchall():
            days[store].append(Day(*day))
        return days

    @cached_property
    def _item_sums(self) -> str:
        """The name of a temporary table with the sums of each item, which several rankings read."""
        self.db.execute(f"create temp table sums_{id(self)} as {self._sum_by_view(self._facts)}")
        return f"sums_{id(self)}"

    def _sum_by_view(self, facts: str, item: str = "item") -> str:
        """SQL for a row per period, role, store and item."""
        sums, cut_off = self._sums(facts), self.periods[0].as_of.day
        spans = ", ".join(
            f"('{period.key}', '{role}', date '{span.first_day}', date '{span.last_day}')"
            for period in self.periods
            for role, span in period.spans.items()
        )
        return SQL["sum_by_view"].format(facts=facts, item=item, sums=sums, spans=spans, cut_off=cut_off)

    def _rank(self, items: str, order: str = "amount desc", most: int = RANKED) -> dict[View, list[Row]]:
        return self._by_view(SQL["rank"].format(items=items, sums=self._sums(items), order=order, most=most))

    def _sums(self, query: str) -> str:
        keys = ("day", "store_id", "period", "store", "role", "item")
        return ", ".join(f"sum({name}) as {name}" for name in self.db.sql(query).columns if name not in keys)

    def _by_view(self, query: str) -> dict[View, list[Row]]:
        views = defaultdict(list)
        for row in self._fetch(query):
            views[row["period"], row["store"]].append(row)
        return views

    def _fetch(self, query: str) -> list[Row]:
        result = self.db.sql(query)
        columns = result.columns
        return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]
