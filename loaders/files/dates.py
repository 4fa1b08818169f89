"""Dates and times as people spell them."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from unicodedata import normalize

from dateutil import parser

from loaders.files.sheet import TYPED

DAY_FIRST, MONTH_FIRST = "%d/%m/%Y", "%m/%d/%Y"
DAY_AND_TIME = re.compile(r"(.+?)(?:(?:T|,? +)(\d{1,2}:\d\d.*))?")
YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))")
YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?")
# Spreadsheets count days from here. Only the years 1954 to 2119 are taken for such a count.
DAY_ZERO, PLAUSIBLE_DAYS = datetime(1899, 12, 30), range(20_000, 80_000)


def readings(cell: str) -> dict[str, str]:
    """The ISO text that a cell stands for, under each order of day and month that it can be read in."""
    text = normalize("NFKC", cell.removeprefix(TYPED))
    if re.fullmatch(r"\d{5}(\.\d+)?", text) and int(float(text)) in PLAUSIBLE_DAYS:
        moment = DAY_ZERO + timedelta(seconds=round(float(text) * 86_400))
        return dict.fromkeys((DAY_FIRST, MONTH_FIRST), str(moment))
    if not (parts := DAY_AND_TIME.fullmatch(text)) or not (clock := _clock(parts[2] or "0:00")):
        return {}
    return {order: str(datetime.combine(day, clock.timetz())) for order, day in _days(parts[1]).items()}


def in_format(cell: str, date_format: str) -> str | None:
    """A cell under the user's `date_format`, which may leave out the time of day."""
    with suppress(ValueError):
        return str(datetime.strptime(cell, date_format))
    with suppress(ValueError):
        if (parts := DAY_AND_TIME.fullmatch(cell)) and parts[2] and (clock := _clock(parts[2])):
            return str(datetime.combine(datetime.strptime(parts[1], date_format), clock.timetz()))
    return None


def like(cell: str, order: str) -> str:
    """The `date_format` that reads an ambiguous cell in that order."""
    parts = YEAR_LAST.match(cell)
    return order.replace("/", parts[2]).replace("%Y", "%y" if len(parts[4]) == 2 else "%Y") if parts else order


def in_utc(moment: str) -> str:
    parsed = datetime.fromisoformat(moment)
    return str(parsed.astimezone(UTC).replace(tzinfo=None)) if parsed.tzinfo else moment


@lru_cache(100_000)
def _clock(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(f"2000-01-01 {text}")
    # dateutil would read GMT+2 as two hours behind, and drop the name of a zone that it does not know.
    text = re.sub(r"(GMT|UTC)(?=[+-])| \(.*\)$", "", text)
    with suppress(ValueError, OverflowError):
        return (
            None
            if re.search(r"(?i)\b(?![ap]m\b|utc|gmt)[a-z]{2,}", text)
            else parser.parse(text, default=datetime(2000, 1, 1))
        )
    return None


@lru_cache(100_000)
def _days(text: str) -> dict[str, date]:
    candidates = {}
    if parts := YEAR_FIRST.fullmatch(text):
        candidates = dict.fromkeys((DAY_FIRST, MONTH_FIRST), tuple(int(part) for part in parts.groups() if part))
    elif parts := YEAR_LAST.fullmatch(text):
        year = int(parts[4]) + (0 if len(parts[4]) == 4 else 2000 if int(parts[4]) < 50 else 1900)
        candidates[DAY_FIRST] = (year, int(parts[3]), int(parts[1]))
        # Those who write dots put the day first.
        candidates[MONTH_FIRST] = candidates[DAY_FIRST] if parts[2] == "." else (year, int(parts[1]), int(parts[3]))
    elif re.search("[A-Za-z]{3}", text) and len(text) < 40:
        with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
            # dateutil fills in what a text lacks. Two defaults show whether it had to.
            first, second = (parser.parse(text, default=datetime(2000 + n, 1 + n, 1 + n)) for n in (0, 4))
            if first == second:
                candidates = dict.fromkeys((DAY_FIRST, MONTH_FIRST), (first.year, first.month, first.day))
    days = {}
    for order, (year, month, day) in candidates.items():
        with suppress(ValueError):
            days[order] = date(year, month, day)
    return days
