"""The bars of a chart over time."""

from datetime import date, timedelta
from decimal import Decimal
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
    """The unit of time, and a bar for each of those in the period. The bars add up to its total."""
    first_day, last_day = period.first_day, period.last_day
    days = [each for each in all_days if first_day <= each.day <= last_day]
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

    by_label: dict[str, list[Day]] = {start.strftime(label): [] for start in starts}
    for each in sorted(days, key=lambda each: each.day == NO_DATE):
        by_label.setdefault("No date" if each.day == NO_DATE else each.day.strftime(label), []).append(each)
    return unit, [_bar(name, its_days) for name, its_days in by_label.items()]


def _bar(label: str, days: list[Day]) -> Bar:
    known = [each.amount for each in days if each.amount is not None]
    return Bar(label, sum(known, Decimal(0)) if known or not days else None, sum(each.left_out for each in days))
