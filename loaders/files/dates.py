"""Parses dates and times as people write them, such as 4.3.24, 03/04/2024 2:30 pm and 4 March 2024."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from unicodedata import normalize

from dateutil import parser

from loaders.files.sheet import TYPED

DAY_FIRST, MONTH_FIRST = "%d/%m/%Y", "%m/%d/%Y"
ORDERS = (DAY_FIRST, MONTH_FIRST)
"""The two orders of day and month, each named by its `date_format`."""
DAY_AND_TIME = re.compile(r"(?P<day>.+?)(?:(?:T|,? +)(?P<time>\d{1,2}:\d\d.*))?")
"""Splits a cell into its date and any time of day."""
YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))")
"""Matches a date such as 2024-3-4 or 20240304."""
YEAR_LAST = re.compile(r"(?P<first>\d\d?)(?P<separator>[-/.]) ?(?P<second>\d\d?)\2 ?(?P<year>\d{4}|\d\d)\.?")
"""Matches a date such as 03/04/2024 or 4. 3. 24."""
DAY_ZERO = datetime(1899, 12, 30)
"""The day from which spreadsheets count their serial dates."""
PLAUSIBLE_SERIALS = range(20_000, 80_000)
"""The numbers that are taken for a serial date: the years 1954 to 2119."""


def readings(cell: str) -> dict[str, str]:
    """The ISO text that a cell stands for, under each order of day and month that it can be read in."""
    text = normalize("NFKC", cell.removeprefix(TYPED))
    if re.fullmatch(r"\d{5}(\.\d+)?", text) and int(float(text)) in PLAUSIBLE_SERIALS:
        moment = DAY_ZERO + timedelta(seconds=round(float(text) * 86_400))
        return dict.fromkeys(ORDERS, str(moment))
    if not (parts := DAY_AND_TIME.fullmatch(text)) or not (clock := _time_of_day(parts["time"] or "0:00")):
        return {}
    return {order: str(datetime.combine(day, clock.timetz())) for order, day in _days(parts["day"]).items()}


def in_format(cell: str, date_format: str) -> str | None:
    """The ISO text of a cell under the user's `date_format`, which may leave out the time. None means no match."""
    with suppress(ValueError):
        return str(datetime.strptime(cell, date_format))
    with suppress(ValueError):
        if (parts := DAY_AND_TIME.fullmatch(cell)) and parts["time"] and (clock := _time_of_day(parts["time"])):
            return str(datetime.combine(datetime.strptime(parts["day"], date_format), clock.timetz()))
    return None


def format_for(cell: str, order: str) -> str:
    """The `date_format` that reads an ambiguous cell in that order."""
    if not (parts := YEAR_LAST.match(cell)):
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
    with suppress(ValueError):
        return datetime.fromisoformat(f"2000-01-01 {text}")
    # GMT+2 becomes +2, since dateutil would read it as two hours behind. A remark in brackets is dropped.
    text = re.sub(r"(GMT|UTC)(?=[+-])| \(.*\)$", "", text)
    # Any word but am, pm, UTC and GMT is refused, since dateutil would drop the name of a zone that it does not know.
    if re.search(r"(?i)\b(?![ap]m\b|utc|gmt)[a-z]{2,}", text):
        return None
    with suppress(ValueError, OverflowError):
        return parser.parse(text, default=datetime(2000, 1, 1))
    return None


@lru_cache(100_000)
def _days(text: str) -> dict[str, date]:
    """The day that a date stands for, under each order in which it is a day of the calendar."""
    days = {}
    for order, (year, month, day) in _candidate_days(text).items():
        with suppress(ValueError):
            days[order] = date(year, month, day)
    return days


def _candidate_days(text: str) -> dict[str, tuple[int, ...]]:
    """The year, month and day of a date under each order, not yet checked against the calendar."""
    if parts := YEAR_FIRST.fullmatch(text):
        return dict.fromkeys(ORDERS, tuple(int(part) for part in parts.groups() if part))
    if parts := YEAR_LAST.fullmatch(text):
        first, second, year = int(parts["first"]), int(parts["second"]), int(parts["year"])
        if len(parts["year"]) == 2:
            year += 2000 if year < 50 else 1900
        # A date with dots has one reading. Those who write dots put the day first.
        if parts["separator"] == ".":
            return dict.fromkeys(ORDERS, (year, second, first))
        return {DAY_FIRST: (year, second, first), MONTH_FIRST: (year, first, second)}
    may_name_a_month = re.search("[A-Za-z]{3}", text) and len(text) < 40
    if may_name_a_month:
        with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
            # The text is parsed with two defaults. dateutil fills in what it lacks, and then the results differ.
            one, other = (parser.parse(text, default=datetime(2000 + n, 1 + n, 1 + n)) for n in (0, 4))
            if one == other:
                return dict.fromkeys(ORDERS, (one.year, one.month, one.day))
    return {}
