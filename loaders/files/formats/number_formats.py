"""What an Excel number format adds to a cell's value: leading zeros, a currency, or that it is a duration."""

import re
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache

from loaders.files.sheet import cell_text
from loaders.files.values.numbers import currency_named
from loaders.files.values.vocabulary import pattern

LONGEST_DURATION_DAYS = 3650
"""A larger number in the format of a time of day is a date whose format hides the day."""


def formatted_text(value: float | Decimal, number_format: str) -> str:
    """The text of a cell that has this number and this format, which is not that of a date."""
    if is_duration(value, number_format):
        return cell_text(timedelta(float(value)))
    if (mask := code_mask(number_format)) and value >= 0 and value == int(value):
        # The number 7 under the mask 000 is the code 007 to whoever looks at it.
        digits = str(int(value)).zfill(places := mask.count("0"))
        return digits[:-places] + mask.replace("0", "{}").format(*digits[-places:])
    return cell_text(value, currency_of(number_format))


def is_duration(value: float | Decimal, number_format: str) -> bool:
    """Whether a number is a length of time. Its format then shows no day, month or year, as [h]:mm and mm:ss do."""
    codes = _codes(number_format)
    return bool(pattern("time_format").fullmatch(codes)) and (value < LONGEST_DURATION_DAYS or "[" in codes)


@lru_cache(1000)
def _codes(number_format: str) -> str:
    """The codes for a positive number, without texts, colours and the locale."""
    return pattern("no_format_code").sub("", number_format.lower())


@lru_cache(1000)
def code_mask(number_format: str) -> str | None:
    """A format that pads a code with zeros, such as 00000 or 000-0000, without its escapes. None for any other."""
    mask = re.sub(r'["\\]', "", number_format)
    return mask if re.fullmatch("00+([-/ ]0+)*", mask) else None


@lru_cache(1000)
def currency_of(number_format: str) -> str | None:
    """The currency that a format shows, as in [$€-407]#,##0.00, 0.00 "zł" or $0."""
    if not re.search("[0#?]|general", _codes(number_format)):
        return None  # The r. of a Polish date is no rand.
    for_positives = number_format.partition(";")[0]
    if bracketed := re.search(r"\[\$([^]-]+)", for_positives):
        return currency_named(bracketed[1].strip()) or bracketed[1]
    shown = re.sub(r'\[[^]]*\]|[_*].|["\\]', "", for_positives)
    texts = re.findall(r"[^\d#?.,()\s+-]+", shown)
    return next(filter(None, map(currency_named, texts)), None)
