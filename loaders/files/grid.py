"""A sheet in memory, as columns of tidy text."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import zip_longest
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from loaders.errors import LoadError
from loaders.files.sheet import CURRENCY, MERGED, MOST_UNPACKED_BYTES, TYPED, Row, Sheet, error_text

MOST_CELLS = 50_000_000
"""The size limit of a sheet: its rows that hold a value, times its columns that do."""
CELLS_PER_CHUNK = 200_000
"""How many cells are held as Python strings at a time."""
CELLS_PER_SLICE = 2000
ROWS_PER_PAGE = 64
SHOWN_RUNS = 12
ERROR = r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|NV|WERT!|BEZUG!|ZAHL!|VALEUR!)"
"""Matches what a spreadsheet writes for an error when it saves as text."""

Cells = dict[int, str]
"""The filled cells of a row as the user sees them, by position, from left to right."""


@dataclass(eq=False)
class Grid:
    """The rows of a sheet that hold a value. An index counts these rows from 0, and a number is what the user sees."""

    file_name: str
    sheet: Sheet
    row_numbers: pa.Array
    row_lengths: pa.Array
    """How many cells each row has in the file, with the empty ones."""
    columns: dict[int, pa.Array]
    """The columns that hold a value, by position. Cells have the marks of sheet.py, and empty ones are NULL."""
    gaps: list[int]
    """The indexes of the rows that follow a blank row."""
    _page: dict[int, Cells] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def row(self, index: int) -> Cells:
        if index not in self._page:
            if len(self._page) > 10 * ROWS_PER_PAGE:
                self._page.clear()
            start = index - index % ROWS_PER_PAGE
            page: dict[int, Cells] = {each: {} for each in range(start, start + ROWS_PER_PAGE)}
            for position, column in self.columns.items():
                for each, cell in enumerate(column.slice(start, ROWS_PER_PAGE).to_pylist(), start):
                    if cell:
                        page[each][position] = cell.lstrip(MERGED + TYPED).partition(CURRENCY)[0]
            self._page |= page
        return self._page[index]

    def label(self, index: int) -> str:
        """A row's first filled cell."""
        return next(iter(self.row(index).values()), "")

    def column(self, position: int, rows: range) -> pa.Array:
        if position not in self.columns:
            return pa.nulls(len(rows), pa.string())
        return self.columns[position].slice(rows.start, len(rows))

    def follows_gap(self, index: int) -> bool:
        return bool(self.gaps_in(range(index, index + 1)))

    def gaps_in(self, rows: range) -> list[int]:
        return self.gaps[bisect_left(self.gaps, rows.start) : bisect_left(self.gaps, rows.stop)]

    @property
    def name(self) -> str:
        """What messages call the sheet."""
        return f"{self.file_name} sheet {self.sheet.name!r}" if self.sheet.name else self.file_name

    def place(self, indexes: Iterable[int]) -> str:
        """What messages call some rows, such as: a.csv rows 3 to 5, 9."""
        runs: list[list[int]] = []
        for index in sorted(indexes):
            if runs and runs[-1][-1] == index - 1:
                runs[-1][1:] = [index]
            else:
                runs.append([index])
        shown = ", ".join(" to ".join(str(self.row_numbers[end]) for end in run) for run in runs[:SHOWN_RUNS])
        is_one_row = len(runs) == len(runs[0]) == 1
        return f"{self.name} {'row' if is_one_row else 'rows'} {shown}{' and more' if runs[SHOWN_RUNS:] else ''}"


def read_grid(file_name: str, sheet: Sheet) -> Grid:
    chunks: list[pa.Table] = []
    rows: list[Row] = []
    blanks_above: dict[int, int] = {}
    names: set[str] = set()
    row_count = characters = width = 0
    for row in sheet.rows():
        text = "".join(row[1])
        if not text.replace('=""', "").strip():
            blanks_above[row_count] = blanks_above.get(row_count, 0) + 1
            continue
        rows.append(row)
        row_count, characters, width = row_count + 1, characters + len(text), max(width, len(row[1]))
        if characters > MOST_UNPACKED_BYTES:
            raise LoadError("too_much_text", file=file_name, megabytes=MOST_UNPACKED_BYTES // 2**20)
        if len(rows) * width >= CELLS_PER_CHUNK:
            chunks.append(_as_table(rows))
            rows, width, names = [], 0, names | set(chunks[-1].column_names[2:])
            if row_count * len(names) > MOST_CELLS:
                raise LoadError("too_many_cells", file=file_name, limit=MOST_CELLS)
    table = pa.concat_tables([*chunks, _as_table(rows)], promote_options="default")
    chunked = dict(zip(table.column_names, table.columns, strict=True))
    del chunks, table  # So each column's chunks are freed as soon as they are joined.
    row_numbers, row_lengths = chunked.pop("number").combine_chunks(), chunked.pop("length").combine_chunks()
    columns = {position: chunked.pop(str(position)).combine_chunks() for position in sorted(map(int, chunked))}
    return Grid(file_name, sheet, row_numbers, row_lengths, columns, _gaps(blanks_above, row_count))


def values_of(column: pa.Array) -> Iterator[Any]:
    """Yields a column's cells as Python values, of which only a few are held at a time."""
    for start in range(0, len(column), CELLS_PER_SLICE):
        yield from column.slice(start, CELLS_PER_SLICE).to_pylist()


def counted(column: pa.Array) -> Iterator[tuple[str, int]]:
    """Each distinct cell, with how often it occurs."""
    return zip(*map(values_of, pc.value_counts(column).flatten()), strict=True)


def each_distinct(cells: pa.Array, convert: Callable[[Any], str | None]) -> pa.Array:
    """A text for each cell that is not NULL. It is made once for each distinct cell."""
    encoded = cells.dictionary_encode()
    return pa.array(map(convert, values_of(encoded.dictionary)), pa.string()).take(encoded.indices)


def indexes_of(mask: pa.Array) -> list[int]:
    """Where an array of booleans is true."""
    return list(pc.indices_nonzero(mask).to_pylist())


def any_of(masks: Iterable[pa.Array], length: int) -> pa.Array:
    """For each row, whether it is true in any of the arrays. NULL is false."""
    return reduce(pc.or_, (mask.fill_null(False) for mask in masks), pa.repeat(False, length))


def _as_table(rows: list[Row]) -> pa.Table:
    """Some rows as a table of their numbers, their lengths, and each column that holds a value, named by position."""
    numbers = pa.array([number for number, _ in rows], pa.int64())
    lengths = pa.array([len(cells) for _, cells in rows], pa.int32())
    columns = enumerate(zip_longest(*(cells for _, cells in rows), fillvalue=""))
    tidied = {str(position): _tidy(pa.array(cells, pa.string())) for position, cells in columns if any(cells)}
    filled = {name: cells for name, cells in tidied.items() if cells.null_count < len(cells)}
    return pa.table({"number": numbers, "length": lengths, **filled})


def _tidy(cells: pa.Array) -> pa.Array:
    """Evens out white space, unwraps ="007", marks error texts as BROKEN, and makes empty cells NULL."""
    cells = pc.replace_substring_regex(cells, r"(_x000D_|\r)\n|_x000[AD]_", "\n")
    cells = pc.replace_substring(cells, "\N{NO-BREAK SPACE}", " ")
    cells = pc.replace_substring_regex(cells, rf'^({MERGED}?)\s*="([^"]*)"\s*$', r"\1\2")
    cells = pc.utf8_trim_whitespace(cells)
    cells = pc.replace_substring_regex(cells, rf"^({MERGED}?)({ERROR})$", r"\1" + error_text(r"\2"))
    return pc.if_else(pc.is_in(cells, pa.array(["", MERGED])), None, cells)


def _gaps(blanks_above: dict[int, int], row_count: int) -> list[int]:
    """The rows that follow a gap. Where every row has a blank one above it, a gap takes more."""
    inner = {index: blanks for index, blanks in blanks_above.items() if 0 < index < row_count}
    usual = min(inner.values()) if len(inner) == row_count - 1 > 2 else 0
    return [index for index, blanks in inner.items() if blanks > usual]
