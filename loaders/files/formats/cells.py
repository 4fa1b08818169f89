"""Makes the cells of a sheet from what a library gives: whole columns, rows of values, or one cell at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import accumulate, chain, islice
from typing import Any
from unicodedata import normalize

import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CellError

from loaders.files.grid import each_distinct
from loaders.files.sheet import BROKEN, MARKS, TYPED, Content, Sheet, cell_text, check_size, may_have, repeated
from loaders.files.values.vocabulary import WORDS, matches, regex
from loaders.landing.extract import format_value

SCHEMA = pa.schema({"row": pa.int32(), "position": pa.int32(), "text": pa.string()})
ROWS_PER_CHUNK = 4000
MOST_BUILT_CELLS = 5_000_000
"""The size limit of an ods, XML or HTML file."""


class Marked(str):
    """A value that is a cell's text already, and keeps its marks."""


def cell_table(rows: Sequence[int], positions: Sequence[int], texts: pa.Array) -> pa.Table:
    """The filled ones of some cells. It evens out spaces and accents, unwraps ="007", and marks errors as BROKEN."""
    for clue, pattern, replacement in WORDS["tidying"]:
        texts = _replaced(texts, clue, pattern, replacement)
    texts = _replaced(pc.utf8_trim_whitespace(texts), "#", regex("error"), rf"{BROKEN}\0")
    if may_have(texts, b"\xcc"):  # The first byte of an accent that stands apart from its letter.
        texts = each_distinct(texts, lambda text: normalize("NFC", text))
    cells, is_filled = pa.table([rows, positions, texts], schema=SCHEMA), pc.not_equal(texts, "")
    return cells if is_filled.true_count == len(cells) else cells.filter(is_filled)


def _replaced(texts: pa.Array, clue: str, pattern: str, replacement: str) -> pa.Array:
    """Replaces a pattern whose matches all have the clue."""
    return pc.replace_substring_regex(texts, pattern, replacement) if may_have(texts, clue) else texts


def joined(chunks: Iterable[pa.Table]) -> pa.Table:
    """Some tables of cells as one, within the limits on a sheet."""
    tables, characters, cells = [SCHEMA.empty_table()], 0, 0
    for chunk in chunks:
        check_size(characters := characters + chunk["text"].nbytes, cells := cells + len(chunk))
        tables.append(chunk)
    return pa.concat_tables(tables)


def column_text(values: pa.Array) -> pa.Array:
    """What `cell_text` makes of each value of a column. It is called only for those that Arrow spells otherwise."""
    kind = values.type
    if pa.types.is_dictionary(kind):
        return repeated(column_text(values.dictionary), values.indices)
    if kind in (pa.string(), pa.large_string()):
        for mark in MARKS:
            values = _replaced(values.cast(pa.string()), mark, mark, "")
        return values
    if pa.types.is_timestamp(kind):
        values = values.cast(pa.timestamp("us"), safe=False)  # A time with a zone becomes UTC.
    elif kind == pa.float32():
        values = values.cast(pa.string()).cast(pa.float64())  # A plain cast would make 0.1 into 0.100000001.
    elif not (kind in (pa.float64(), pa.date32()) or pa.types.is_integer(kind) or pa.types.is_decimal(kind)):
        return pa.array(map(_text, values.to_pylist()), pa.string())
    texts = _replaced(values.cast(pa.string()), ":", r"( 00:00:00)?\.000000$", "")
    others = pc.if_else(matches(texts, "spelled_by_arrow"), None, values)
    return pc.coalesce(each_distinct(others, _text), pc.binary_join_element_wise(TYPED, texts, ""))


def _text(value: object) -> str | None:
    if isinstance(value, CellError):
        return BROKEN + value.value
    if value is None or isinstance(value, bytes | list | dict):
        return format_value(value)
    is_nan = value != value
    return "" if is_nan else cell_text(value)


def column_cells(columns: Sequence[pa.Array], top: int, left: int = 0) -> pa.Table:
    """The cells of some columns of text, whose first text is in that row and at that position."""
    texts, height = pa.concat_arrays(columns), len(columns[0])
    column = pc.divide(indexes := pa.arange(0, len(texts)), height)
    return cell_table(pc.add(pc.subtract(indexes, pc.multiply(column, height)), top), pc.add(column, left), texts)


def row_cells(rows: Iterable[Sequence[object]], top: int = 1, left: int = 0) -> Iterator[pa.Table]:
    """The cells of some rows of values, whose first value is in that row and at that position."""
    rows = iter(rows)
    while some := list(islice(rows, ROWS_PER_CHUNK)):
        values, starts = list(chain.from_iterable(some)), pa.array(accumulate(map(len, some), initial=0), pa.int32())
        texts = _mixed_text(values)
        row = pa.ListArray.from_arrays(starts, texts).value_parent_indices()
        yield cell_table(pc.add(row, top), pc.subtract(pa.arange(left, left + len(values)), starts.take(row)), texts)
        top += len(some)


def _mixed_text(values: list[Any]) -> pa.Array:
    """The text of values of several types. Those of each type are made a column."""
    kinds, texts = set(map(type, values)), [pa.nulls(len(values), pa.string())]
    for kind in kinds - {type(None)}:
        alike = values if len(kinds) == 1 else [value if type(value) is kind else None for value in values]
        if kind is str:
            check_size(sum(map(len, filter(None, alike))))
        is_column = kind in (str, float, date, datetime)
        texts.append(column_text(pa.array(alike)) if is_column else pa.array(map(_text, alike), pa.string()))
    return pc.coalesce(*texts)


class SheetBuilder:
    """Collects the sheets of a file cell by cell."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._cells: list[tuple[int, int, str]] = []
        self._merges: dict[int, dict[int, int]] = defaultdict(dict)
        self._count = self._characters = 0

    def count(self, cells: int, length: int = 0) -> None:
        """Counts some cells, each with a text of that length, against the limits."""
        self._count, self._characters = self._count + cells, self._characters + cells * length
        check_size(self._characters, self._count, MOST_BUILT_CELLS)

    def put(self, text: str, row: int, position: int, rows_merged: int, height: int = 1, width: int = 1) -> None:
        """Gives the current sheet a cell, which an ods file can repeat downwards and to the right."""
        if text:
            self.count(height * width, len(text))
            self._cells += [(row + down, position + right, text) for down in range(height) for right in range(width)]
        if rows_merged > 1:
            self._merges[position][row] = row + rows_merged - 1

    def end_sheet(self, name: str = "", *, hidden: bool = False) -> None:
        rows, positions, texts = zip(*self._cells, strict=True) if self._cells else ((), (), ())
        content = Content(cell_table(rows, positions, pa.array(texts, pa.string())), self._merges)
        self.sheets.append(Sheet(lambda: content, name, hidden))
        self._cells, self._merges = [], defaultdict(dict)
