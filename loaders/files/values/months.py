"""The names of months and weekdays in many languages, from the Unicode locale data that Babel ships."""

from collections import defaultdict
from functools import cache

from loaders.files.values.vocabulary import WORDS, folded

ENGLISH = ("en", "en_GB")
WEEKDAY = 0


def month_number(word: str) -> int | None:
    """The month, from 1 to 12, that a word names. WEEKDAY for a day of the week, and None for any other word."""
    word = _key(word)
    # English is tried alone first, since the other languages take a moment to load.
    english = _names(ENGLISH)
    return (
        english[word]
        if word in english
        else _names(tuple(WORDS["languages"])).get(word, WORDS["other_months"].get(word))
    )


def _key(word: str) -> str:
    return folded(word).rstrip(".")


@cache
def _names(languages: tuple[str, ...]) -> dict[str, int]:
    from babel.dates import get_day_names, get_month_names

    weekdays: dict[str, int] = {}
    months = defaultdict(set)
    for language in languages:
        for width in ("wide", "abbreviated"):
            weekdays |= {_key(name): WEEKDAY for name in get_day_names(width, locale=language).values()}
            for context in ("format", "stand-alone"):
                for number, name in get_month_names(width, context, language).items():
                    months[_key(name)].add(number)
    return weekdays | {name: min(numbers) for name, numbers in months.items() if len(numbers) == 1}
