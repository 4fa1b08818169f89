"""A sheet in memory, as columns of tidy text."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from typing import Any, TypeVar, cast

import pyarrow as pa
import pyarrow.compute as pc
from more_itertools import consecutive_groups

from loaders.files.sheet import CURRENCY, MERGED, TYPED, Sheet, check_size, repeated

CELLS_PER_SLICE = 2000
SHOWN_RUNS = 12
THREADS, LONG_COLUMN = 2, 20_000
"""Arrow lets go of Python's lock, so a large file is read by several threads."""

T = TypeVar("T")
Cells = dict[int, str]
"""The filled cells of a row as the user sees them, by position, from left to right."""


class Grid:
    """The rows of a sheet that hold a value. An index counts these rows from 0, and a number is what the user sees."""

    def __init__(self, file_name: str, sheet: Sheet) -> None:
        self.file_name, self.sheet, self._rows = file_name, sheet, dict[int, Cells]()
        self.name = f"{file_name} sheet {sheet.name!r}" if sheet.name else file_name
        """What messages call the sheet."""
        self._cache: dict[Hashable, object] = {}
        cells, merges, lines = sheet.read()
        rows, self.columns = _columns(cells)
        """The columns that hold a value, by position. Cells have the marks of sheet.py, and empty ones are NULL."""
        for position in merges.keys() & self.columns.keys():
            self.columns[position] = _unmerged(self.columns[position], rows, merges[position])
        self.row_numbers, self.row_lengths = [each.take(pc.subtract(rows, 1)) for each in lines] or (rows, rows[:0])
        # Where every row has a blank one above it, a gap takes more.
        steps = pc.pairwise_diff(rows)
        self.gaps = indexes_of(pc.greater(steps, pc.min(steps) if len(rows) > 3 else 1))
        """The indexes of the rows that follow a blank row."""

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
        cells = self.columns.get(position)
        return pa.nulls(len(rows), pa.string()) if cells is None else cells.slice(rows.start, len(rows))

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that is worked out from the cells just once, though `add` and then its preview both need it."""
        return cast(T, self._cache[key] if key in self._cache else self._cache.setdefault(key, make()))

    def follows_gap(self, index: int) -> bool:
        return bool(self.gaps_in(range(index, index + 1)))

    def gaps_in(self, rows: range) -> list[int]:
        return self.gaps[bisect_left(self.gaps, rows.start) : bisect_left(self.gaps, rows.stop)]

    def place(self, indexes: Iterable[int]) -> str:
        """What messages call some rows, such as: a.csv rows 3 to 5, 9."""
        runs = [sorted({run[0], run[-1]}) for run in map(list, consecutive_groups(sorted(indexes)))]
        shown = ", ".join(" to ".join(str(self.row_numbers[end]) for end in run) for run in runs[:SHOWN_RUNS])
        is_one_row = len(runs) == len(runs[0]) == 1
        return f"{self.name} {'row' if is_one_row else 'rows'} {shown}{' and more' if runs[SHOWN_RUNS:] else ''}"


def _columns(cells: pa.Table) -> tuple[pa.Array, dict[int, pa.Array]]:
    """The rows that hold a value, and the columns, by position."""
    (rows, row_ranks), (positions, ranks) = map_columns(_ranked, [cells["row"], cells["position"]], len(cells))
    check_size(cells=(size := len(rows) * len(positions)))
    places = pc.add(pc.multiply(ranks, pa.scalar(len(rows), pa.int32())), row_ranks)
    order, texts = pc.inverse_permutation(places, max_index=max(size - 1, 0)), cells["text"].combine_chunks()
    columns = map_columns(
        texts.take, (order.slice(start, len(rows)) for start in range(0, size, len(rows) or 1)), len(rows)
    )
    return rows, dict(zip(positions.to_pylist(), columns, strict=True))


def _ranked(numbers: pa.ChunkedArray) -> tuple[pa.Array, pa.Array]:
    """The distinct numbers in order, and the rank of each number among them. It looks them up by position."""
    check_size(cells=(highest := pc.max(numbers := numbers.combine_chunks()).as_py() or 0))
    is_used = pc.inverse_permutation(numbers, max_index=highest).is_valid()
    distinct = pc.indices_nonzero(is_used).cast(pa.int32())
    return distinct, pc.inverse_permutation(distinct, max_index=highest).take(numbers)


def _unmerged(cells: pa.Array, rows: pa.Array, last_rows: dict[int, int]) -> pa.Array:
    """A column with the text of each merged range in all its rows."""
    firsts, lasts = pa.array(list(last_rows)), pa.array(list(last_rows.values()))
    merge = pc.fill_null_forward(pc.index_in(rows, firsts))
    is_covered = pc.and_(pc.greater(rows, firsts.take(merge)), pc.less_equal(rows, lasts.take(merge))).fill_null(False)
    texts = repeated(cells, pc.if_else(is_covered, pc.index_in(firsts, rows).take(merge), None))
    return pc.if_else(is_covered, pc.binary_join_element_wise(MERGED, texts, ""), cells)


def map_columns(work: Callable[[Any], T], columns: Iterable[Any], length: int) -> list[T]:
    """Does some work for each column. Long ones are shared among threads."""
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, columns) if length > LONG_COLUMN else map(work, columns))


def values_of(column: pa.Array) -> Iterator[Any]:
    """Yields a column's cells as Python values, of which only a few are held at a time."""
    for start in range(0, len(column), CELLS_PER_SLICE):
        some = column.slice(start, CELLS_PER_SLICE)
        yield from (some.dictionary_decode() if isinstance(some, pa.DictionaryArray) else some).to_pylist()


def counted(column: pa.Array) -> Iterator[tuple[str, int]]:
    """Each distinct cell, with how often it occurs."""
    return zip(*map(values_of, pc.value_counts(column).flatten() if len(column) else ()), strict=True)


def each_distinct(cells: pa.Array, convert: Callable[[Any], str | None]) -> pa.Array:
    """A text for each cell that is not NULL. It is made once for each distinct cell."""
    if cells.null_count == len(cells):
        return pa.nulls(len(cells), pa.string())
    encoded = cells.dictionary_encode()
    return pa.array(map(convert, values_of(encoded.dictionary)), pa.string()).take(encoded.indices)


def indexes_of(mask: pa.Array) -> list[int]:
    """Where an array of booleans is true."""
    return list(pc.indices_nonzero(mask).to_pylist())


def any_of(masks: Iterable[pa.Array], length: int) -> pa.Array:
    """For each row, whether it is true in any of the arrays. NULL is false."""
    return reduce(pc.or_, (mask.fill_null(False) for mask in masks), pa.repeat(False, length))
