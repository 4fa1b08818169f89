"""Numbers as people spell them."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from loaders.files.sheet import TYPED

CURRENCY = r"[$€£¥₹₽₺₴]|(?<![A-Za-z])(?:EUR|USD|GBP|CHF)"
SIGNED = re.compile(
    rf"(\()?([-+]?) ?({CURRENCY})? ?([-+]?)([\d.,' ]*\d[.,]?(?:[eE][-+]?\d+)?) ?({CURRENCY})?(-?)(?(1)\))"
)
LOOK_ALIKES = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2019": "'"})


def _pattern(decimal_mark: str, thousands_mark: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}([{thousands_mark}' ])(?:\d{{2,3}}\2)*\d{{3}}"
    return re.compile(rf"({grouped}|\d*)(?:[{decimal_mark}](\d*))?([eE][-+]?\d+)?")


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def readings(cell: str) -> dict[str, str]:
    """The plain number that a cell stands for, under each decimal mark that it can be read with."""
    if cell.startswith(TYPED):
        return dict.fromkeys(PATTERNS, cell[1:])
    # Normalising would turn 10² into 102.
    if re.search("[²³¹]", cell):
        return {}
    if not (parts := SIGNED.fullmatch(normalize("NFKC", cell).translate(LOOK_ALIKES))):
        return {}
    signs = [sign for sign in (parts[1], parts[2], parts[4], parts[7]) if sign]
    if len(signs) > 1:
        return {}
    found = {}
    for mark, pattern in PATTERNS.items():
        if number := pattern.fullmatch(parts[5]):
            whole = number[1].replace(number[2], "") if number[2] else number[1]
            fraction = f".{number[3]}" if number[3] else ""
            found[mark] = f"{'' if signs in ([], ['+']) else '-'}{whole or 0}{fraction}{number[4] or ''}"
    return found


def currencies(cells: Iterable[str]) -> set[str]:
    codes = {"€": "EUR", "$": "USD", "£": "GBP"}
    return {codes.get(sign, sign) for sign in re.findall(CURRENCY, " ".join(cells))}
