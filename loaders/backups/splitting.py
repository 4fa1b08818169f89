"""Splits a block of rows into columns. It works on whole arrays, at several times the speed of a regular expression."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loaders.backups.syntax import pattern

QUOTE, DOUBLE_QUOTE, COMMA, OPEN, CLOSE = PUNCTUATION = b"'\",()"
IS_PUNCTUATION = bytes(byte in PUNCTUATION for byte in range(256))
"""A table for bytes.translate, which makes a 1 of punctuation and a 0 of any other byte."""


def split_rows(block: bytes, head: bytes, width: int, places: list[int]) -> list[pa.Array]:
    """The literals at those places of each row. Raises ValueError unless every row has `width` values.

    `head` is that of the INSERT statements which the block may have between its rows.
    """
    offsets, marks = _punctuation_outside_strings(block.replace(head, b" " * len(head)))
    # Only a row's own brackets and commas count, and not those between rows or in the arguments of a function.
    is_close = marks == CLOSE
    is_own = np.cumsum((marks == OPEN).astype(np.int8) - is_close, dtype=np.int8) + is_close == 1
    offsets, marks, one_row = offsets[is_own], marks[is_own], b"(" + b"," * (width - 1) + b")"
    if marks.tobytes() != one_row * max(len(marks) // len(one_row), 1):
        raise ValueError("a row has too many values, or too few")
    # Each cell reaches from one mark to the next, so it is a mark and a value. It is text only to be trimmed.
    cells = pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(block))
    columns = (cells.take(np.arange(place, len(offsets), len(one_row))) for place in places)
    return [pc.ascii_trim(column, "(, \t\r\n").view(pa.binary()) for column in columns]


def _punctuation_outside_strings(sql: bytes) -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
    """The offset and the byte of each comma and bracket that is in no string."""
    # With the escaped quotes hidden, a byte is in a string if an odd number of quotes comes before it.
    masked = sql.replace(b"\\\\", b"__").replace(b"\\'", b"__")
    offsets = np.flatnonzero(np.frombuffer(masked.translate(IS_PUNCTUATION), np.bool_))
    marks = np.frombuffer(masked, np.uint8)[offsets]
    is_quote = marks == QUOTE
    outside = np.flatnonzero(~(np.logical_xor.accumulate(is_quote) | is_quote))
    if DOUBLE_QUOTE in marks[outside]:
        # Strings in double quotes are rare, and cannot be found by counting. All strings are hidden instead.
        return _punctuation_outside_strings(pattern("any_quoted").sub(lambda string: b"_" * len(string[0]), sql))
    return offsets[outside], marks[outside]
