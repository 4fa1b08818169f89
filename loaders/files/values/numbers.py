"""Parses numbers and currencies as people write them, such as 1.234,50 €, $(12.00), 1'000- and a dash for zero."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from loaders.files.sheet import TYPED
from loaders.files.values.vocabulary import WORDS, pattern, regex

MINUS = {"": "", "+": "", "-": "-", "()": "-"}
"""What the signs around a number come to."""
LOOK_ALIKES = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2014": "-", "\u2019": "'", "\u200e": "", "\u200f": ""})
"""Turns a typographic minus, dash or apostrophe into the ASCII one, and drops the marks of writing direction."""
LONGEST_NUMBER = 100
PERCENT = "%"


class Amount(NamedTuple):
    """A cell that has the form of a number."""

    minus: str
    digits: str
    """The digits with their marks, as written. A dash has none."""
    unit: str | None
    """A currency, or PERCENT."""


THOUSANDS = {".": ",", ",": "."}
"""The mark for thousands that goes with each decimal mark."""
DIGITS = {mark: re.compile(regex("digits").replace("POINT", mark).replace("GROUP", THOUSANDS[mark])) for mark in ".,"}


@lru_cache(10_000)
def split(cell: str) -> Amount | None:
    """A cell's sign, digits and unit, or None if it is no number."""
    # A cell with a superscript is no number. Normalising would turn 10² into 102.
    if len(cell) > LONGEST_NUMBER or re.search("[²³¹]", cell):
        return None
    text = pattern("debit_or_credit").sub(lambda side: "-" if side["debit"] else "", normalize("NFKC", cell))
    if not (parts := pattern("written_number").fullmatch(text.translate(LOOK_ALIKES))):
        return None
    units = [each if each == PERCENT else currency_named(each) for each in parts.group("before", "after") if each]
    minus = MINUS.get("".join(parts.group(1, 3, 5, 7)))
    if minus is None or None in units:
        return None
    return Amount(minus, parts["digits"] or "", units[-1] if units else None)


def currency_in(cell: str) -> str | None:
    return amount.unit if (amount := split(cell)) and amount.unit != PERCENT else None


def readings(cell: str) -> dict[str, str]:
    """The plain number that a cell stands for, under each decimal mark that it can be read with. 5% is 5e-2."""
    if cell.startswith(TYPED):
        return dict.fromkeys(DIGITS, cell[1:])
    if not (amount := split(cell)):
        return {}
    by_mark = {}
    for mark, digits in DIGITS.items():
        if number := digits.fullmatch(amount.digits):
            integer, separator, fraction, exponent = number.groups("")
            integer = integer.replace(separator, "") if separator else integer
            exponent += "e-2" if amount.unit == PERCENT else ""
            by_mark[mark] = f"{amount.minus}{integer or 0}{'.' if fraction else ''}{fraction}{exponent}"
    return by_mark


@lru_cache(1000)
def currency_named(text: str) -> str | None:
    """The currency that a text names: its code if that is certain, or else the text. None if it names no currency."""
    from babel.numbers import is_currency

    if pattern("currency_sign").fullmatch(text) or text.casefold().removesuffix(".") in WORDS["currency"]:
        codes: dict[str, str] = WORDS["currency_codes"]
        return codes.get(text) or codes.get(text.casefold()) or text.removesuffix(".")
    return text if re.fullmatch("[A-Z]{3}", text) and is_currency(text) else None


def comparable_currency(currency: str) -> str:
    """A currency in the form in which it is compared with others, so that $ beside USD is no mix."""
    return "USD" if currency == "$" else currency.upper()
