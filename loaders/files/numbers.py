"""Parses numbers as people write them, such as 1.234,50 €, (12.00) and 1'000-."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from loaders.files.sheet import TYPED

CURRENCY = r"[$€£¥₹₽₺₴]|(?<![A-Za-z])(?:EUR|USD|GBP|CHF)"
"""Matches a currency's symbol or code."""
AMOUNT = re.compile(
    rf"(?P<bracket>\()?(?P<first_sign>[-+]?) ?(?:{CURRENCY})? ?(?P<second_sign>[-+]?)"
    r"(?P<digits>[\d.,' ]*\d[.,]?(?:[eE][-+]?\d+)?)"
    rf" ?(?:{CURRENCY})?(?P<last_sign>-?)(?(bracket)\))"
)
"""Splits a cell into its digits and the signs around them. Brackets mean a negative amount."""
LOOK_ALIKES = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2019": "'"})
"""Turns a typographic minus, dash or apostrophe into the ASCII one."""


def _pattern(decimal_mark: str, thousands_mark: str) -> re.Pattern[str]:
    """A pattern for the digits of a number with these marks. An apostrophe or a space may also part thousands."""
    grouped = rf"[1-9]\d{{0,2}}(?P<separator>[{thousands_mark}' ])(?:\d{{2,3}}(?P=separator))*\d{{3}}"
    return re.compile(rf"(?P<integer>{grouped}|\d*)(?:[{decimal_mark}](?P<fraction>\d*))?(?P<exponent>[eE][-+]?\d+)?")


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
"""The pattern for each decimal mark."""


def readings(cell: str) -> dict[str, str]:
    """The plain number that a cell stands for, under each decimal mark that it can be read with."""
    if cell.startswith(TYPED):
        return dict.fromkeys(PATTERNS, cell[1:])
    # A cell with a superscript is no number. Normalising would turn 10² into 102.
    if re.search("[²³¹]", cell):
        return {}
    if not (amount := AMOUNT.fullmatch(normalize("NFKC", cell).translate(LOOK_ALIKES))):
        return {}
    signs = [sign for sign in amount.group("bracket", "first_sign", "second_sign", "last_sign") if sign]
    if len(signs) > 1:
        return {}
    minus = "" if signs in ([], ["+"]) else "-"
    by_mark = {}
    for mark, pattern in PATTERNS.items():
        if number := pattern.fullmatch(amount["digits"]):
            integer, separator, fraction, exponent = number.groups()
            integer = integer.replace(separator, "") if separator else integer
            fraction = f".{fraction}" if fraction else ""
            by_mark[mark] = f"{minus}{integer or 0}{fraction}{exponent or ''}"
    return by_mark


def currencies(cells: Iterable[str]) -> set[str]:
    """The currencies that the cells name. A common symbol counts as its code, so € and EUR are one."""
    codes = {"€": "EUR", "$": "USD", "£": "GBP"}
    return {codes.get(symbol, symbol) for symbol in re.findall(CURRENCY, " ".join(cells))}
