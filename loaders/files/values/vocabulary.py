"""What the words of a title or a label say about it. words.yml has the words, and describes each list."""

import re
from pathlib import Path
from typing import Any
from unicodedata import combining, normalize

import yaml

WORDS: dict[str, Any] = yaml.load(Path(__file__).with_name("words.yml").read_bytes(), yaml.CSafeLoader)


def any_word(*lists: str) -> str:
    """A pattern for any item of those lists."""
    return f"(?:{'|'.join(item for name in lists for item in WORDS[name])})"


AMOUNT = re.compile(any_word("amount"))
ONLY_AMOUNT = re.compile(any_word("only_amount"))
BALANCE = re.compile(any_word("balance"))
COUNT = re.compile(any_word("count"))
CALENDAR_UNIT = re.compile(any_word("calendar_unit"))
DATE = re.compile(any_word("date"))
LABEL = re.compile(any_word("label"))
IDENTIFIER = re.compile(any_word("identifier"))
CODE = re.compile(any_word("code"))
CODE_WITH_POINT = re.compile(any_word("code_with_point"))
NOT_ADDED = re.compile(any_word("not_added"))

# These patterns are text, since Arrow matches them against whole columns.
TOTAL_WORD = f"{any_word('total_prefix')}?{any_word('total')}"
TOTAL_LABEL = rf"(?i)^({TOTAL_WORD}([ :(/-].*)?|.+ {TOTAL_WORD}:?)$"
"""Matches a cell that starts or ends with a word for a total. Excel's own subtotals put the word last."""
BARE_TOTAL_LABEL = rf"(?i)^{TOTAL_WORD}[ :\d]*$"
"""Matches a cell that has no other word."""
BALANCE_LABEL = rf"(?i)^(\S+ ){{0,2}}{any_word('balance')}([ :].*)?$"
RESULT_LABEL = rf"(?i)^{any_word('result')}([ :(/].*)?$"
NO_VALUE = any_word("no_value")

DETAIL_LABEL = re.compile(rf"(?i).*:$|.*\b{any_word('detail')}\b")
TRAILER_LABEL = re.compile(rf"(?i){any_word('trailer')}\W*")
PLACEHOLDER = re.compile(rf"(?i)\W*|{NO_VALUE}")
"""Matches what people type where they have no value."""


def folded(text: str) -> str:
    """A text without case and accents."""
    return "".join(letter for letter in normalize("NFKD", text.casefold()) if not combining(letter))


def words(title: str) -> list[str]:
    """The words of a title or of a camelCase name, without case and accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).replace("#", " number ")
    return re.findall(r"[^\W\d_]+", folded(spaced))


def has_word(title: str, *patterns: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(word) for word in words(title) for pattern in patterns)


def last_word_is(title: str, *patterns: re.Pattern[str]) -> bool:
    """Whether a title's last word outside brackets matches. It says what the column is, as in Account Balance."""
    return has_word(" ".join(words(re.sub(r"\(.*?\)", "", title))[-1:]), *patterns)


def names_an_amount(title: str) -> bool:
    """Whether a title is like Account Balance or Fee (EUR), and not like Tax Code or Value Date."""
    return has_word(title, AMOUNT) and not last_word_is(title, CODE, IDENTIFIER) and not names_a_date(title)


def names_a_date(title: str) -> bool:
    """Whether a title is like Value Date or Date paid, and not like Sales to date."""
    first_word = " ".join(words(title)[:1])
    return (last_word_is(title, DATE) or has_word(first_word, DATE)) and words(title)[-2:] != ["to", "date"]
