"""What an Excel number format adds to a cell's value: leading zeros, a currency, or that it is a duration."""

import re
from decimal import Decimal
from functools import lru_cache

from loaders.files.sheet import cell_text
from loaders.files.values.numbers import currency_named

LITERAL = r'"[^"]*"|\\.|[_*].'
"""Matches the parts of a format that are no codes: quoted text, an escaped character, and padding."""


def formatted_text(value: object, number_format: str) -> str:
    """The text of a cell that has this value and this format."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return cell_text(value)
    if (mask := _code_mask(number_format)) and value >= 0 and value == int(value):
        return _as_code(str(int(value)), mask)
    return cell_text(value, _currency(number_format))


def is_duration(number_format: str) -> bool:
    """Whether the format of a date or a time shows no day, month or year, as [h]:mm and mm:ss do."""
    codes = re.sub(rf"{LITERAL}|\[(?![hms]+\])[^]]*\]", "", number_format.lower())
    return bool(re.search(r"[hs]|\[m", codes)) and not re.search("[dy]", codes)


@lru_cache(1000)
def _code_mask(number_format: str) -> str | None:
    """A format that pads a code with zeros, such as 00000 or 000-0000, without its escapes. None for any other."""
    mask = re.sub(r'["\\]', "", number_format)
    return mask if re.fullmatch("00+([-/ ]0+)*", mask) else None


def _as_code(digits: str, mask: str) -> str:
    """The number 7 under the mask 000 is the code 007 to whoever looks at it."""
    places = mask.count("0")
    digits = digits.zfill(places)
    return digits[:-places] + mask.replace("0", "{}").format(*digits[-places:])


@lru_cache(1000)
def _currency(number_format: str) -> str | None:
    """The currency that a format shows, as in [$€-407]#,##0.00, 0.00 "zł" or $0."""
    for_positives = number_format.partition(";")[0]
    if bracketed := re.search(r"\[\$([^]-]+)", for_positives):
        return currency_named(bracketed[1].strip()) or bracketed[1]
    shown = re.sub(r'\[[^]]*\]|[_*].|["\\]', "", for_positives)
    texts = re.findall(r"[^\d#?.,()\s+-]+", shown)
    return next(filter(None, map(currency_named, texts)), None)
