"""Infers the type of a column from its title and its cells."""

import re
from collections.abc import Iterator
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc

from loaders.column_types import BIGINT, NUMBER, TEXT, ColumnType, decimal
from loaders.files.grid import counted, values_of
from loaders.files.sheet import values_in
from loaders.files.values import dates, numbers
from loaders.files.values.vocabulary import has_word, last_word_is, matches, names_a_date, names_an_amount, pattern

MIN_SHARE = 0.75
"""The share of a column's cells that must be of its type. The others are slips."""
MIN_SCALE, MAX_SCALE = 6, 18
"""The limits on the decimal places of an inferred decimal."""
SAMPLED_CELLS = 50
"""A column with no date among so many of its values is not looked at further for dates, and likewise for numbers."""
AMOUNT_TYPE, DATE_TYPE, TIMESTAMP_TYPE = decimal(20, MIN_SCALE), ColumnType.parse("date"), ColumnType.parse("timestamp")


def usable(cells: pa.Array) -> pa.DictionaryArray:
    """The cells that hold a value, with no mark but TYPED."""
    cells = cells.dictionary_encode()
    values = values_in(cells.dictionary)
    indices = cells.indices.filter(values.is_valid().take(cells.indices)) if values.null_count else cells.indices
    return pa.DictionaryArray.from_arrays(indices.drop_null(), values)


def infer_type(title: str, cells: pa.Array) -> ColumnType:
    """The first of date or timestamp, bigint and decimal that fits a column. Otherwise text."""
    values, others = _parted(usable(cells), "digit")
    slips = 0
    for cell, count in counted(others):
        slips += 0 if pattern("placeholder").fullmatch(cell) or numbers.split(cell) else count
        if slips > len(values):
            return TEXT
    if not len(values):
        return _type_by_title(title)
    is_titled = names_an_amount(title) or has_word(title, "date", "count")
    allowed_slips = (len(values) + slips) * (0.5 if is_titled else 1 - MIN_SHARE) - slips
    return _date_type(title, values, allowed_slips) or _number_type(title, values, allowed_slips) or TEXT


def _sample(values: pa.Array) -> Iterator[str]:
    return values_of(values.take(pa.arange(0, len(values), len(values) // SAMPLED_CELLS + 1)))


def _parted(cells: pa.Array, name: str) -> tuple[pa.Array, pa.Array]:
    """The cells that match a pattern, and the others."""
    mask = matches(cells, name)
    if mask.true_count in (0, len(cells)):
        return (cells, cells[:0]) if mask.true_count else (cells[:0], cells)
    return cells.filter(mask), cells.filter(pc.invert(mask))


def _type_by_title(title: str) -> ColumnType:
    """The type of a column that is empty so far."""
    if last_word_is(title, "date") and names_a_date(title):
        return DATE_TYPE
    return AMOUNT_TYPE if last_word_is(title, "only_amount") else TEXT


def _date_type(title: str, values: pa.Array, allowed_slips: float) -> ColumnType | None:
    # A number such as 20240304 or 45376 is a date only under a title that says so.
    if not names_a_date(title):
        bare, values = _parted(values, "bare_number")
        allowed_slips -= len(bare)
    if allowed_slips < 0 or not any(map(dates.readings, _sample(values))):
        return None
    plain, others = _parted(values, "plain_datetime")
    has_time = bool(matches(plain, "plain_time").true_count)
    for cell, count in counted(others):
        readings = dates.readings(cell)
        has_time = has_time or any(not reading[11:].startswith("00:00:00") for reading in readings.values())
        allowed_slips -= 0 if readings else count
        if allowed_slips < 0:
            return None
    return TIMESTAMP_TYPE if has_time else DATE_TYPE


def _number_type(title: str, values: pa.Array, allowed_slips: float) -> ColumnType | None:
    if allowed_slips < 0 or not any(map(numbers.readings, _sample(values))):
        return None
    is_amount = names_an_amount(title)
    is_money = 2 * matches(values, "money").true_count > len(values)
    if not is_amount and _holds_codes(title, values, is_money=is_money):
        return None
    fractions = _parted(values, "integer")[1]
    if not len(fractions) and not is_amount and has_word(title, "identifier", "count", "calendar_unit"):
        return BIGINT
    # Unless the column is plainly one of quantities, more than a rare slip with digits shows a column of codes.
    if not (is_amount or is_money or has_word(title, "count")):
        allowed_slips = min(allowed_slips, len(values) // 100 if matches(values, "short_fraction").true_count else 0)
    places = MIN_SCALE
    for cell, count in counted(_parted(fractions, "short_fraction")[1]):
        readings = [reading for reading in numbers.readings(cell).values() if re.fullmatch(NUMBER, reading)]
        places = max([places, *(-int(Decimal(reading).as_tuple().exponent) for reading in readings)])
        allowed_slips -= 0 if readings else count
        if allowed_slips < 0:
            return None
    return decimal(20, min(places, MAX_SCALE))


def _holds_codes(title: str, values: pa.Array, *, is_money: bool) -> bool:
    """Whether a column's digits are codes. A column Phone with cents in it is what the phone cost."""
    if pattern("last_digits").search(title) or matches(values, "code_like_a_number").true_count:
        return True
    if is_money:
        return last_word_is(title, "code_with_point")
    return has_word(title, "code") and not last_word_is(title, "count")
