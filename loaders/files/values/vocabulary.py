"""What the words of a title, a label or a cell say about it. words.yml and patterns.yml describe each entry."""

import re
from functools import cache, lru_cache
from unicodedata import combining, normalize

import pyarrow as pa
import pyarrow.compute as pc

from loaders.files.sheet import TYPED, may_have
from loaders.resources import read_data

WORDS = {"typed": TYPED} | vars(read_data(__file__, "words.yml")) | vars(read_data(__file__, "patterns.yml"))


@cache
def regex(name: str) -> str:
    """The text of a pattern, with those that it refers to written out. That of a list matches any of its items."""
    text = "|".join(WORDS[name]) if isinstance(WORDS[name], list) else WORDS[name]
    return re.sub(r"@(\w+)", lambda reference: f"(?:{regex(reference[1])})", text)


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(regex(name))


def matches(cells: pa.Array, *names: str, clue: str = "") -> pa.Array:
    """For each cell, whether any of those patterns is found in it. A `clue` that each match has may spare a search."""
    if isinstance(cells, pa.DictionaryArray):
        return matches(cells.dictionary, *names, clue=clue).take(cells.indices)
    if clue and not may_have(cells, clue):
        return pc.match_substring(cells, clue)  # False, or NULL for an empty cell.
    return pc.match_substring_regex(cells, "|".join(map(regex, names)))


def extracted(cells: pa.Array, name: str) -> list[pa.Array]:
    """A column for each group of a pattern, which is NULL where the cell does not match."""
    return list(pc.extract_regex(cells, regex(name)).flatten())


def folded(text: str) -> str:
    """A text without case and accents."""
    return "".join(letter for letter in normalize("NFKD", text.casefold()) if not combining(letter))


@lru_cache(10_000)
def words(title: str) -> list[str]:
    """The words of a title or of a camelCase name, without case and accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).replace("#", " number ")
    return re.findall(r"[^\W\d_]+", folded(spaced))


def has_word(title: str, *lists: str) -> bool:
    return any(pattern(name).fullmatch(word) for word in words(title) for name in lists)


def last_word_is(title: str, *lists: str) -> bool:
    """Whether a title's last word outside brackets matches. It says what the column is, as in Account Balance."""
    return has_word(" ".join(words(re.sub(r"\(.*?\)", "", title))[-1:]), *lists)


def names_an_amount(title: str) -> bool:
    """Whether a title is like Account Balance or Fee (EUR), and not like Tax Code or Value Date."""
    return has_word(title, "amount") and not last_word_is(title, "code", "identifier") and not names_a_date(title)


def names_a_date(title: str) -> bool:
    """Whether a title is like Value Date or Date paid, and not like Costs to date."""
    first_word = " ".join(words(title)[:1])
    return (last_word_is(title, "date") or has_word(first_word, "date")) and words(title)[-2:] != ["to", "date"]
