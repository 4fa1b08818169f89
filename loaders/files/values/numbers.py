"""Parses numbers as people write them, such as 1.234,50 €, $(12.00), 1'000- and a dash for zero."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from loaders.files.sheet import TYPED
from loaders.files.values import currencies

UNIT = rf"{currencies.SIGN}|S/\.?|[^\W\d_]{{1,4}}\.?"
"""Matches what may be a currency."""
AMOUNT = re.compile(
    rf"([-+(]?) ?(?P<before>{UNIT})? ?([-+(]?) ?"
    r"(?:(?P<digits>[\d.,']*\d(?:[\d.,' ]*\d)?(?:[eE][-+]?\d+)?[.,]?+)(?:(?<=[.,])--?)?+|--?)"
    rf"([-)]?) ?(?P<after>{UNIT}|%)? ?([-)]?)"
)
"""Splits a cell into its digits and the signs and units around them. The dash of 12,- stands for no cents."""
MINUS = {"": "", "+": "", "-": "-", "()": "-"}
"""What the signs around a number come to."""
LOOK_ALIKES = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2014": "-", "\u2019": "'", "\u200e": "", "\u200f": ""})
"""Turns a typographic minus, dash or apostrophe into the ASCII one, and drops the marks of writing direction."""
DEBIT_OR_CREDIT = re.compile(r"(?i)(?<![a-z]) ?(?:(?P<debit>DR)|CR)\.?$")
"""Matches the ending of 12.40 DR, which is negative, and of 12.40 CR."""
LOST_DIGITS = r"^-?\d(([.,]\d{1,10})?E\+0?1[1-4]|([.,]\d{1,14})?E\+0?(1[5-9]|2\d))$"
"""Matches a number of 12 digits or more as Excel cuts it short in a text file, such as 4.00638E+12."""
LONGEST_NUMBER = 100
PERCENT = "%"


class Amount(NamedTuple):
    """A cell that has the form of a number."""

    minus: str
    digits: str
    """The digits with their marks, as written. A dash has none."""
    unit: str | None
    """A currency, or PERCENT."""


def _pattern(decimal_mark: str, thousands_mark: str) -> re.Pattern[str]:
    """A pattern for the digits of a number with these marks. An apostrophe or a space may also part thousands."""
    grouped = rf"[1-9]\d{{0,2}}(?P<separator>[{thousands_mark}' ])(?:\d{{2,3}}(?P=separator))*\d{{3}}"
    return re.compile(rf"(?P<integer>{grouped}|\d*)(?:[{decimal_mark}](?P<fraction>\d*))?(?P<exponent>[eE][-+]?\d+)?")


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
"""The pattern for each decimal mark."""


@lru_cache(10_000)
def split(cell: str) -> Amount | None:
    """A cell's sign, digits and unit, or None if it is no number."""
    # A cell with a superscript is no number. Normalising would turn 10² into 102.
    if len(cell) > LONGEST_NUMBER or re.search("[²³¹]", cell):
        return None
    text = DEBIT_OR_CREDIT.sub(lambda side: "-" if side["debit"] else "", normalize("NFKC", cell))
    if not (parts := AMOUNT.fullmatch(text.translate(LOOK_ALIKES))):
        return None
    units = [each if each == PERCENT else currencies.named(each) for each in parts.group("before", "after") if each]
    minus = MINUS.get("".join(parts.group(1, 3, 5, 7)))
    if minus is None or None in units:
        return None
    return Amount(minus, parts["digits"] or "", units[-1] if units else None)


def unit(cell: str) -> str | None:
    """The currency or the percent sign that a number is written with."""
    return amount.unit if (amount := split(cell)) else None


def readings(cell: str) -> dict[str, str]:
    """The plain number that a cell stands for, under each decimal mark that it can be read with. 5% is 5e-2."""
    if cell.startswith(TYPED):
        return dict.fromkeys(PATTERNS, cell[1:])
    if not (amount := split(cell)):
        return {}
    by_mark = {}
    for mark, pattern in PATTERNS.items():
        if number := pattern.fullmatch(amount.digits):
            integer, separator, fraction, exponent = number.groups("")
            integer = integer.replace(separator, "") if separator else integer
            exponent += "e-2" if amount.unit == PERCENT else ""
            by_mark[mark] = f"{amount.minus}{integer or 0}{'.' if fraction else ''}{fraction}{exponent}"
    return by_mark
