"""A query of the report, and the shapes in which a template reads it. Each is worked out once, when first read.

The shapes by period need the columns day, store_id and amount. Every other column but `item` is summed too.
A sum comes with the number of its `records`, and of those `left_out` for lack of an amount.
"""

from collections import defaultdict, namedtuple
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
from markupsafe import Markup, escape

from loaders.sql import statements

Row = Any
"""A named tuple of a query's columns."""
Period = Any
"""A row of the table that periods.sql describes."""
Store = int | None
"""A store's id, or None for all stores together."""
ByView = dict[tuple[int, Store], list[Row]]
"""Rows by the number of a period, and a store."""
NO_DATE = date.min
"""The day that stands for none, so that what has no date is in all time and in no other period."""
RANKED, DRIVERS = 8, 4
SQL = statements(Path(__file__).with_suffix(".sql"))


class Figure(NamedTuple):
    value: Decimal | int | None
    is_partial: bool
    """Whether it leaves out records that have no amount, or days that are not known yet."""


@dataclass
class Query:
    db: duckdb.DuckDBPyConnection
    sql: str
    as_of: date = date.max
    """The day up to which its figures are known."""
    _rankings: dict[object, ByView] = field(default_factory=dict)

    @cached_property
    def rows(self) -> list[Row]:
        return self._fetch(self.sql)

    @property
    def row(self) -> Row:
        return self.rows[0]

    @cached_property
    def labels(self) -> dict[Any, Markup]:
        """A label for each item, from the columns item, name, detail and id. Equal names get the detail, or the id."""
        return {item: escape(label) for item, label in self._fetch(SQL["labels"].format(query=self.sql))}

    @cached_property
    def top(self) -> list[Row]:
        """The largest items and a row with the rest, from the columns item and amount alone."""
        return self._rank(SQL["in_no_period"].format(query=self.sql), "amount desc", RANKED)[0, None]

    @cached_property
    def days(self) -> list[date]:
        return [day for (day,) in self.db.sql(f"select distinct day from ({self._facts})").fetchall()]

    def totals(self, period: Period, store: Store = None, role: str = "now") -> Row:
        """The sums, with the number of records that are `undated`."""
        return next((row for row in self._totals[period.number, store] if row.role == role), defaultdict(int))

    def headlines(self, period: Period, store: Store = None) -> dict[str, dict[str, Figure]]:
        """The sum, the count and the average, each by role: now, before or year_ago."""
        empty, none = Figure(None if period.is_unknown else 0, False), Figure(None, False)
        sums, counts, averages = (dict.fromkeys(("now", *period.comparisons), each) for each in (empty, empty, none))
        for row in self._totals[period.number, store]:
            known, is_partial = row.records - row.left_out, bool(row.left_out) or period.is_unknown
            sums[row.role], counts[row.role] = Figure(row.amount, is_partial), Figure(row.records, period.is_unknown)
            averages[row.role] = Figure(row.amount / known if known else None, is_partial)
        return {"sum": sums, "count": counts, "average": averages}

    def bars(self, period: Period, store: Store = None) -> list[Row]:
        """A bar for each day, month or year of the period. query.sql has the columns."""
        return self._bars[period.number, store]

    def ranking(self, period: Period, store: Store = None, order: str = "amount desc", most: int = RANKED) -> list[Row]:
        """The first items in that order, and a row with the rest."""
        if (order, most) not in self._rankings:
            self._rankings[order, most] = self._rank(self._of_spans("items", ["now"]), order, most)
        return self._rankings[order, most][period.number, store]

    def drivers(self, period: Period, store: Store, role: str) -> list[Row]:
        """The items whose amounts changed most since an earlier period, and a row with the rest."""
        if role not in self._rankings:
            self._rankings[role] = self._rank(self._of_spans("changes", ["now", role]), "abs(amount) desc", DRIVERS)
        return self._rankings[role][period.number, store]

    @property
    def _facts(self) -> str:
        return SQL["facts"].format(query=self.sql, no_date=NO_DATE)

    @cached_property
    def _totals(self) -> ByView:
        return self._by_view(self._of_spans("totals", ["now", "before", "year_ago"]))

    @cached_property
    def _bars(self) -> ByView:
        return self._by_view(SQL["bars"].format(facts=self._facts, as_of=self.as_of, no_date=NO_DATE))

    @cached_property
    def _month_parts(self) -> tuple[str, str]:
        """The name of a temporary table that the totals and the rankings read, and the SQL that sums its columns."""
        table, sums = f"month_parts_{id(self)}", self._sums(self._facts)
        self.db.execute(SQL["month_parts"].format(table=table, facts=self._facts, sums=sums, as_of=self.as_of))
        return table, sums

    def _of_spans(self, name: str, roles: list[str]) -> str:
        """One of query.sql's queries, on those spans of each period."""
        table, sums = self._month_parts
        parts = SQL["parts_by_view"].format(table=table, as_of=self.as_of, roles=roles)
        return SQL[name].format(parts=parts, sums=sums)

    def _rank(self, items: str, order: str, most: int) -> ByView:
        return self._by_view(SQL["rank"].format(items=items, sums=self._sums(items), order=order, most=most))

    def _sums(self, query: str) -> str:
        """SQL that sums each column but the keys. A count stays 64 bits wide, since a wider one is slow to fetch."""
        result, keys = self.db.sql(query), ("day", "store_id", "period", "store", "item")
        casts = {
            name: "::bigint" if str(kind) in ("INTEGER", "BIGINT") else "" for name, kind, *_ in result.description
        }
        return ", ".join(f"sum({name}){cast} as {name}" for name, cast in casts.items() if name not in keys)

    def _by_view(self, query: str) -> ByView:
        """The rows of a query that is in the order of its columns period and store."""
        views = groupby(self._fetch(query), attrgetter("period", "store"))
        return defaultdict(list, {view: list(rows) for view, rows in views})

    def _fetch(self, query: str) -> list[Row]:
        result = self.db.sql(query)
        return list(map(namedtuple("Row", result.columns)._make, result.fetchall()))  # type: ignore[attr-defined]
