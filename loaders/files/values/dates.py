"""Parses dates and times as people write them, such as 4.3.24, 03/04/2024 2:30 pm and 4. März 2024."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from unicodedata import normalize

from dateutil import parser

from loaders.files.sheet import TYPED
from loaders.files.values.vocabulary import WORDS, folded, pattern

DAY_FIRST, MONTH_FIRST = "%d/%m/%Y", "%m/%d/%Y"
ORDERS = (DAY_FIRST, MONTH_FIRST)
"""The two orders of day and month, each named by its `date_format`."""
LONGEST_DATE = 80
DAY_ZERO = datetime(1899, 12, 30)
"""The day from which spreadsheets count their serial dates."""
PLAUSIBLE_SERIALS = range(20_000, 80_000)
"""The numbers that are taken for a serial date: the years 1954 to 2119."""
WEEKDAY = 0
CALENDAR = {name: number for number, names in enumerate(WORDS["calendar"]) for name in names.split()}


@lru_cache(10_000)
def readings(cell: str) -> dict[str, str]:
    """The ISO text that a cell stands for, under each order of day and month that it can be read in."""
    if len(cell) > LONGEST_DATE:
        return {}
    text = normalize("NFKC", cell.removeprefix(TYPED))
    if re.fullmatch(r"\d{5}(\.\d+)?", text) and int(float(text)) in PLAUSIBLE_SERIALS:
        moment = DAY_ZERO + timedelta(seconds=round(float(text) * 86_400))
        return dict.fromkeys(ORDERS, str(moment))
    parts = pattern("day_and_time").fullmatch(text)
    if not parts or not (clock := _time_of_day(parts["time"] or "0:00")):
        return {}
    return {order: str(datetime.combine(day, clock.timetz())) for order, day in _days(parts["day"]).items()}


def full_year(digits: str) -> int:
    """A year as a number. One of two digits is from 1950 to 2049."""
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < 50 else 1900)


def in_format(cell: str, date_format: str) -> str | None:
    """The ISO text of a cell under the user's `date_format`, which may leave out the time. None means no match."""
    with suppress(ValueError):
        return str(datetime.strptime(cell, date_format))
    parts = pattern("day_and_time").fullmatch(cell)
    with suppress(ValueError):
        if parts and parts["time"] and (clock := _time_of_day(parts["time"])):
            return str(datetime.combine(datetime.strptime(parts["day"], date_format), clock.timetz()))
    return None


def format_for(cell: str, order: str) -> str:
    """The `date_format` that reads an ambiguous cell in that order."""
    if not (parts := pattern("year_last").match(cell)):
        return order
    year_code = "%y" if len(parts["year"]) == 2 else "%Y"
    return order.replace("/", parts["separator"]).replace("%Y", year_code)


def in_utc(moment: str) -> str:
    """Converts an ISO time that has an offset to UTC. One with none stays as it is."""
    parsed = datetime.fromisoformat(moment)
    return str(parsed.astimezone(UTC).replace(tzinfo=None)) if parsed.tzinfo else moment


@lru_cache(100_000)
def _time_of_day(text: str) -> datetime | None:
    """Parses a time of day, with any offset, onto an arbitrary date. Returns None if it cannot be read."""
    if ":" not in text:
        text = re.sub(r"(?<=\d)[h.](?=\d)", ":", text)  # As in 14h30 or 14.30.
    with suppress(ValueError):
        return datetime.fromisoformat(f"2000-01-01 {text}")
    # GMT+2 becomes +2, since dateutil would read it as two hours behind. A remark in brackets is dropped.
    text = re.sub(r"(GMT|UTC)(?=[+-])| \(.*\)$| Uhr$", "", text)
    # Any other word is refused, since dateutil would drop the name of a zone that it does not know.
    if set(re.findall(r"[^\W\d]+", text.upper().replace(".M", "M"))) - {"AM", "PM", *WORDS["time_zones"]}:
        return None
    with suppress(ValueError, OverflowError):
        zones = {name: hours * 3600 for name, hours in WORDS["time_zones"].items()}
        return parser.parse(text, default=datetime(2000, 1, 1), tzinfos=zones)
    return None


@lru_cache(100_000)
def _days(text: str) -> dict[str, date]:
    """The day that a date stands for, under each order in which it is a day of the calendar."""
    if parts := pattern("year_first").fullmatch(text):
        candidates = dict.fromkeys(ORDERS, tuple(int(part) for part in parts.groups() if part))
    elif parts := pattern("year_last").fullmatch(text):
        first, second, year = int(parts["first"]), int(parts["second"]), full_year(parts["year"])
        # A date with dots has one reading. Those who write dots put the day first.
        other = (year, second, first) if parts["separator"] == "." else (year, first, second)
        candidates = {DAY_FIRST: (year, second, first), MONTH_FIRST: other}
    else:
        candidates = dict.fromkeys(ORDERS, named) if (named := _day_with_named_month(text)) else {}
    days = {}
    for order, (year, month, day) in candidates.items():
        with suppress(ValueError):
            days[order] = date(year, month, day)
    return days


def _day_with_named_month(text: str) -> tuple[int, int, int] | None:
    """The year, month and day of a date such as 25-Mar-24, Monday, March 25th 2024 or 2024. március 25."""
    digits = re.findall(r"\d+", text)
    if len(digits) != 2:
        return None
    day, year = reversed(digits) if len(digits[0]) == 4 else digits
    if len(day) > 2 or len(year) not in (2, 4):
        return None
    words = re.findall(r"[^\W\d_]+", text)
    named = [month_number(word) for word in words if word.casefold() not in WORDS["date_filler"]]
    # The last name wins, since a weekday comes first, and the mar. of mardi and martes also names a month.
    months = [number for number in named if number != WEEKDAY]
    if None in named or len(named) > 2 or not months or (len(months) == 2 and months[0] != 3):
        return None
    return full_year(year), months[-1] or 0, int(day)


def month_number(word: str) -> int | None:
    """The month, from 1 to 12, that a word names. WEEKDAY for a day of the week, and None for any other word."""
    return CALENDAR.get(folded(word).rstrip("."))
