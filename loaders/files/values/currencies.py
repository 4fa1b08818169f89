"""Recognises a currency by its sign, its code or its usual abbreviation."""

import re
from functools import cache, lru_cache

from loaders.files.values.vocabulary import WORDS

SIGN = "[A-Z]{0,3}[$¢-¥֏؋৳฿៛\u20a0-\u20c0]"
"""Matches a currency's sign, with any letters that go before it, as in R$."""


@lru_cache(1000)
def named(text: str) -> str | None:
    """The currency that a text names: its code if that is certain, or else the text. None if it names no currency."""
    if re.fullmatch(SIGN, text) or text.casefold().removesuffix(".") in WORDS["currency"]:
        codes: dict[str, str] = WORDS["currency_codes"]
        return codes.get(text) or codes.get(text.casefold()) or text.removesuffix(".")
    return text if re.fullmatch("[A-Z]{3}", text) and text in _iso_codes() else None


def for_comparing(currency: str) -> str:
    """A currency in the form in which it is compared with others, so that $ beside USD is no mix."""
    return "USD" if currency == "$" else currency.upper()


@cache
def _iso_codes() -> set[str]:
    from babel.numbers import list_currencies

    return list_currencies()
