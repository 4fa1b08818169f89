"""A sheet in memory, as columns of tidy text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from loaders.files.sheet import CURRENCY, MERGED, TYPED, Sheet, check_size, repeated

CELLS_PER_SLICE = 2000
SHOWN_RUNS = 12

Cells = dict[int, str]
"""The filled cells of a row as the user sees them, by position, from left to right."""


@dataclass(eq=False)
class Grid:
    """The rows of a sheet that hold a value. An index counts these rows from 0, and a number is what the user sees."""

    file_name: str
    sheet: Sheet
    row_numbers: pa.Array
    row_lengths: pa.Array
    """How many cells each row of a text file has, with the empty ones."""
    columns: dict[int, pa.Array]
    """The columns that hold a value, by position. Cells have the marks of sheet.py, and empty ones are NULL."""
    gaps: list[int]
    """The indexes of the rows that follow a blank row."""
    _rows: dict[int, Cells] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def row(self, index: int) -> Cells:
        if index not in self._rows:
            marked = {position: cell for position, column in self.columns.items() if (cell := column[index].as_py())}
            self._rows[index] = {at: cell.lstrip(MERGED + TYPED).partition(CURRENCY)[0] for at, cell in marked.items()}
        return self._rows[index]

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
    cells, merges, lines = sheet.read()
    rows, positions = pc.unique(cells["row"]).sort(), pc.unique(cells["position"]).sort()
    check_size(cells=(size := len(rows) * len(positions)))
    # All cells go into one array, column after column.
    places = pc.add(pc.multiply(pc.index_in(cells["position"], positions), len(rows)), pc.index_in(cells["row"], rows))
    texts = pc.scatter(cells["text"].combine_chunks(), places.combine_chunks(), max_index=size - 1)
    columns = {at: texts.slice(rank * len(rows), len(rows)) for rank, at in enumerate(positions.to_pylist())}
    last_rows: dict[int, dict[int, int]] = defaultdict(dict)
    for position, first, last in merges:
        if last > first and position in columns:
            last_rows[position][first] = last
    columns |= {position: _unmerged(columns[position], rows, ends) for position, ends in last_rows.items()}
    # Where every row has a blank one above it, a gap takes more.
    steps = pc.pairwise_diff(rows)
    gaps = indexes_of(pc.greater(steps, pc.min(steps) if len(rows) > 3 else 1))
    numbers, lengths = (each.take(pc.subtract(rows, 1)).combine_chunks() for each in lines) if lines else (rows, None)
    return Grid(file_name, sheet, numbers, lengths, columns, gaps)


def _unmerged(cells: pa.Array, rows: pa.Array, last_rows: dict[int, int]) -> pa.Array:
    """A column with the text of each merged range in all its rows. `last_rows` has the ranges by their first rows."""
    firsts, lasts = pa.array(list(last_rows)), pa.array(list(last_rows.values()))
    merge = pc.fill_null_forward(pc.index_in(rows, firsts))
    is_covered = pc.and_(pc.greater(rows, firsts.take(merge)), pc.less_equal(rows, lasts.take(merge))).fill_null(False)
    texts = repeated(cells, pc.if_else(is_covered, pc.index_in(firsts, rows).take(merge), None))
    return pc.if_else(is_covered, pc.binary_join_element_wise(MERGED, texts, ""), cells)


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
