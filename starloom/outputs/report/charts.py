"""The bars of a chart over time."""

from bisect import bisect_left, bisect_right
from datetime import date, timedelta
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from starloom.outputs.report.periods import NO_DATE, Period, first_day_of

MOST_MONTHS = 36


class Day(NamedTuple):
    day: date
    amount: Decimal | None
    left_out: int


class Bar(NamedTuple):
    label: str
    amount: Decimal | None
    """None where there are records, and none of them has an amount."""
    left_out: int
    """The number of records that have none."""


def bars_of(all_days: list[Day], period: Period) -> tuple[str, list[Bar]]:
    """The unit of time, and a bar for each of those in the period, from days that are in order."""
    first_day, last_day, key = period.first_day, period.last_day, attrgetter("day")
    days = all_days[bisect_left(all_days, first_day, key=key) : bisect_right(all_days, last_day, key=key)]
    dated = [each.day for each in days if each.day != NO_DATE]
    first = first_day if period.kind != "all" else min(dated, default=period.as_of)
    last = max([*dated, first if period.kind == "all" else min(last_day, period.as_of)])
    if period.kind == "month":
        unit, label, starts = "day", "%-d %b", [first + timedelta(n) for n in range((last - first).days + 1)]
    elif (months := (last.year - first.year) * 12 + last.month - first.month + 1) <= MOST_MONTHS:
        unit, label = "month", "%b %Y"
        starts = [first_day_of("month", first) + relativedelta(months=n) for n in range(months)]
    else:
        unit, label, starts = "year", "%Y", [date(year, 1, 1) for year in range(first.year, last.year + 1)]

    # What has no date is first in order, and gets the last bar.
    cuts = [*(bisect_left(days, start, key=key) for start in starts), len(days)]
    bars = [_bar(start.strftime(label), days[cuts[n] : cuts[n + 1]]) for n, start in enumerate(starts)]
    return unit, [*bars, _bar("No date", days[: cuts[0]])] if cuts[0] else bars


def _bar(label: str, days: list[Day]) -> Bar:
    known = [each.amount for each in days if each.amount is not None]
    return Bar(label, sum(known, Decimal(0)) if known or not days else None, sum(each.left_out for each in days))
