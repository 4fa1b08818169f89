"""Reads the titles of a table that has a column for each month, or for each day, week, quarter or year."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import IntEnum
from itertools import pairwise

from loaders.files.grid import Cells
from loaders.files.values import dates
from loaders.files.values.vocabulary import pattern


class Length(IntEnum):
    """How long a period is. Days and weeks count as months, since all that matters is what is a total of what."""

    MONTH = 1
    QUARTER = 3
    HALF_YEAR = 6
    YEAR = 12


@dataclass(frozen=True)
class Period:
    length: Length = Length.MONTH
    start: date | None = None
    has_short_year: bool = False
    is_date: bool = False
    """Whether the title is a whole date. Its start is then for `date_starts` to say."""


def period_of(title: str) -> Period | None:
    """The period that a title names, or None."""
    if pattern("year").fullmatch(title):
        return Period(Length.YEAR, date(int(title), 1, 1))
    if pattern("fiscal_year").fullmatch(title):
        return Period(Length.YEAR)
    if pattern("numbered_period").fullmatch(title):
        return Period()
    if not title.isdigit() and dates.readings(title):
        return Period(is_date=True)
    for form in ("year_and_part", "part_and_year", "part_and_short_year"):
        if (parts := pattern(form).fullmatch(title)) and (part := _part_of_year(parts["part"])):
            length, month = part
            return Period(length, date(dates.full_year(parts["year"]), month, 1), len(parts["year"]) == 2)
    return Period(part[0]) if (part := _part_of_year(title)) else None


def _part_of_year(text: str) -> tuple[Length, int] | None:
    """The length and the first month of a part such as March, 03 or Q1."""
    if quarter := re.fullmatch(r"(?i)(?:q|qtr ?|quarter )([1-4])", text):
        return Length.QUARTER, 3 * int(quarter[1]) - 2
    if half := re.fullmatch("H([12])", text):
        return Length.HALF_YEAR, 6 * int(half[1]) - 5
    if month := re.fullmatch("年?(0?[1-9]|1[0-2])[月월]?", text):
        return Length.MONTH, int(month[1])
    return (Length.MONTH, number) if (number := dates.month_number(text)) else None


def shortest_periods(titles: Cells) -> dict[int, Period]:
    """The columns of the shortest periods that the titles name. A quarter among months is their total."""
    named = {position: period for position, title in titles.items() if (period := period_of(title))}
    shortest = min((period.length for period in named.values()), default=None)
    periods = {position: period for position, period in named.items() if period.length == shortest}
    # In Jan 31, Feb 28 the numbers are days. They are years only if each column is then near the one before it.
    starts = [period.start for period in periods.values() if period.start and period.has_short_year]
    if any(abs(later - earlier) > timedelta(300) for earlier, later in pairwise(starts)):
        return {position: replace(period, start=None) for position, period in periods.items()}
    return periods


def date_starts(days: list[date]) -> list[date]:
    """The first day of each period that is headed by a date. Dates that are a month or more apart stand for months."""
    ordered = sorted(set(days))
    are_months = all(later - earlier >= timedelta(28) for earlier, later in pairwise(ordered))
    is_lone_day = len(ordered) == 1 and (ordered[0] + timedelta(1)).day != 1
    return [day.replace(day=1) for day in days] if are_months and not is_lone_day else days


def runs_across(titles: Cells) -> bool:
    """Whether a header has a column for each period: two or more, or one month with its year."""
    periods = shortest_periods(titles)
    numbered = [int(titles[position]) for position in periods if re.fullmatch(r"\d\d?", titles[position])]
    if numbered:
        return len(numbered) > 2 and numbered == list(range(1, len(numbered) + 1))
    years = [int(titles[position]) for position in periods if titles[position].isdigit()]
    if any(abs(later - earlier) != 1 for earlier, later in pairwise(years)):
        return False
    return len(periods) > 1 or any(period.length is Length.MONTH and period.start for period in periods.values())
