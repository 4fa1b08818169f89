"""The periods that a reader can pick, and the spans of days that each is compared with."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

from dateutil.relativedelta import relativedelta

Kind = Literal["month", "quarter", "year", "all"]
MONTHS: dict[Kind, int] = {"month": 1, "quarter": 3, "year": 12}
MOST_MONTHS = 36
"""A chart of more months has a bar for each year."""
NO_DATE = date.min
"""The day that stands for none, so that what has no date is in all time and in no other period."""


@dataclass(frozen=True)
class Span:
    first_day: date
    last_day: date
    label: str


@dataclass(frozen=True)
class Period:
    kind: Kind
    first_day: date
    as_of: date
    """The day up to which the figures are known. It is not over yet."""

    @cached_property
    def key(self) -> str:
        """Such as 2025-03, 2025-Q1, 2025 or all."""
        year, month = self.first_day.year, self.first_day.month
        keys = {"month": f"{year}-{month:02}", "quarter": f"{year}-Q{(month + 2) // 3}", "year": str(year)}
        return keys.get(self.kind, "all")

    @cached_property
    def number(self) -> int:
        """Its key in SQL, which groups and sorts by a number faster than by a text. That of all time is 0."""
        return 100 * (self.first_day - NO_DATE).days + MONTHS.get(self.kind, 0)

    @cached_property
    def name(self) -> str:
        year, _, quarter = self.key.partition("-")
        names = {"month": f"{self.first_day:%B} {year}", "quarter": f"{quarter} {year}", "year": year}
        return names.get(self.kind, "All time")

    @cached_property
    def last_day(self) -> date:
        if self.kind == "all":
            return date.max
        return self.first_day + relativedelta(months=MONTHS[self.kind]) - timedelta(1)

    @cached_property
    def is_unfinished(self) -> bool:
        return self.kind != "all" and self.as_of <= self.last_day

    @cached_property
    def is_unknown(self) -> bool:
        """Whether it begins after the figures end."""
        return self.as_of < self.first_day

    @cached_property
    def comparisons(self) -> dict[str, Span]:
        """The period before and the same one a year ago. If this one is unfinished, they end as early."""
        if self.kind == "all" or self.is_unknown:
            return {}
        spans = {}
        for months in sorted({MONTHS[self.kind], 12}):
            earlier = Period(self.kind, self.first_day - relativedelta(months=months), self.as_of)
            last_day = self.as_of - relativedelta(months=months) if self.is_unfinished else earlier.last_day
            label = f"{earlier.first_day:%b %Y}" if self.kind == "month" else earlier.name
            label += f", to {last_day.day} {last_day:%b}" if last_day < earlier.last_day else ""
            spans["before" if months == MONTHS[self.kind] else "year_ago"] = Span(earlier.first_day, last_day, label)
        return spans

    @cached_property
    def spans(self) -> dict[str, Span]:
        return {"now": Span(self.first_day, self.last_day, self.name), **self.comparisons}

    @cached_property
    def quarters(self) -> tuple[date, date]:
        """The first days of the first and the last quarter that it touches."""
        return first_day_of("quarter", self.first_day), first_day_of("quarter", self.last_day)

    def axis(self, days: list[date]) -> tuple[Kind | Literal["day"], date, date]:
        """The unit of its chart's bars, and the chart's first and last day. That of all time spans those days."""
        if self.kind != "all":
            return "day" if self.kind == "month" else "month", self.first_day, self.last_day
        first, last = min(days, default=self.as_of), max(days, default=self.as_of)
        unit: Kind = "month" if (last.year - first.year) * 12 + last.month - first.month < MOST_MONTHS else "year"
        return unit, first_day_of(unit, first), last


def first_day_of(kind: Kind, day: date) -> date:
    return day.replace(month=day.month - (day.month - 1) % MONTHS[kind], day=1)


def periods_with(days: Iterable[date], as_of: date) -> list[Period]:
    """Each month, quarter and year that has one of those days, the newest first, and then all time."""
    months = {day.replace(day=1) for day in days}
    starts = {kind: sorted({first_day_of(kind, month) for month in months}, reverse=True) for kind in MONTHS}
    return [*(Period(kind, day, as_of) for kind in MONTHS for day in starts[kind]), Period("all", NO_DATE, as_of)]


def last_whole_month(periods: list[Period]) -> Period:
    """The newest month that is over. Without one, the first of them."""
    return next((each for each in periods if each.kind == "month" and not each.is_unfinished), periods[0])
