"""Splits a block of rows into columns. It works on whole arrays, at several times the speed of a regular expression."""

import pyarrow as pa
import pyarrow.compute as pc

from loaders.backups.syntax import pattern

QUOTE, DOUBLE_QUOTE, COMMA, OPEN, CLOSE = PUNCTUATION = b"'\",()"
IS_PUNCTUATION = bytes(byte in PUNCTUATION for byte in range(256))
"""A table for bytes.translate, which makes a 1 of punctuation and a 0 of any other byte."""


def split_rows(block: bytes, head: bytes, width: int, places: list[int]) -> list[pa.Array]:
    """The literals at those places of each row. Raises ValueError unless every row has `width` values.

    `head` is that of the INSERT statements which the block may have between its rows.
    """
    offsets, marks = _punctuation_outside_strings(block.replace(head, b" " * len(head)))
    offsets, marks = _outside_calls(offsets, marks)
    one_row = b"(" + b"," * (width - 1) + b")"
    if marks.buffers()[1][: len(marks)].to_pybytes() != one_row * max(len(marks) // len(one_row), 1):
        raise ValueError("a row has too many values, or too few")
    # Each cell reaches from one mark to the next, so it is a mark and a value. It is text only to be trimmed.
    buffers = [None, offsets.cast(pa.int32()).buffers()[1], pa.py_buffer(block)]
    cells = pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)
    row_starts = pc.indices_nonzero(_is(marks, OPEN))
    columns = (cells.take(pc.add(row_starts, place)) for place in places)
    return [pc.ascii_trim(column, "(, \t\r\n").view(pa.binary()) for column in columns]


def _punctuation_outside_strings(sql: bytes) -> tuple[pa.Array, pa.Array]:
    """The offset and the byte of each comma and bracket that is in no string."""
    # With the escaped quotes hidden, a byte is in a string if an odd number of quotes comes before it.
    masked = sql.replace(b"\\\\", b"__").replace(b"\\'", b"__")
    offsets = pc.indices_nonzero(_as_array(masked.translate(IS_PUNCTUATION)))
    marks = _as_array(masked).take(offsets)
    is_quote = _is(marks, QUOTE)
    in_string = pc.bit_wise_and(pc.cumulative_sum(is_quote.cast(pa.uint8())), pa.scalar(1, pa.uint8())).cast(pa.bool_())
    is_outside = pc.invert(pc.or_(in_string, is_quote))
    offsets, marks = offsets.filter(is_outside), marks.filter(is_outside)
    if pc.any(_is(marks, DOUBLE_QUOTE)).as_py():
        # Strings in double quotes are rare, and cannot be found by counting. All strings are hidden instead.
        return _punctuation_outside_strings(pattern("any_quoted").sub(lambda string: b"_" * len(string[0]), sql))
    return offsets, marks


def _outside_calls(offsets: pa.Array, marks: pa.Array) -> tuple[pa.Array, pa.Array]:
    """Keeps each row's own brackets and commas, and drops those between rows and in the arguments of a function."""
    is_close = _is(marks, CLOSE).cast(pa.int8())
    depth_after = pc.cumulative_sum(pc.subtract(_is(marks, OPEN).cast(pa.int8()), is_close))
    is_own = pc.equal(pc.add(depth_after, is_close), pa.scalar(1, pa.int8()))
    return offsets.filter(is_own), marks.filter(is_own)


def _as_array(content: bytes) -> pa.Array:
    return pa.Array.from_buffers(pa.uint8(), len(content), [None, pa.py_buffer(content)])


def _is(marks: pa.Array, byte: int) -> pa.Array:
    return pc.equal(marks, pa.scalar(byte, pa.uint8()))
