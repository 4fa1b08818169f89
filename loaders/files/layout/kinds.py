"""Tells words from numbers and dates, which is all that shows the layout of a sheet."""

import re
from collections import Counter, defaultdict
from enum import Enum, auto
from functools import lru_cache

from loaders.files.grid import Cells, Grid
from loaders.files.sheet import BROKEN
from loaders.files.values import dates, numbers
from loaders.files.values.vocabulary import pattern

SAMPLED_ROWS = 20


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    DATE = auto()
    PLACEHOLDER = auto()
    """A cell that stands where a value would, such as n/a or an error."""


Kinds = dict[int, Kind]
"""The kind of each column, by its position."""


@lru_cache(10_000)
def kind_of(cell: str) -> Kind:
    if cell.startswith(BROKEN) or (pattern("placeholder").fullmatch(cell) and cell not in ("#", "%")):
        return Kind.PLACEHOLDER
    if not re.search(r"\d", cell):
        return Kind.WORD
    is_time_of_day = re.fullmatch(r"\d+(:\d\d){1,2}", cell)
    if is_time_of_day or pattern("unit_price").fullmatch(cell) or numbers.readings(cell):
        return Kind.NUMBER
    return Kind.DATE if dates.readings(cell) else Kind.WORD


def sample(grid: Grid, rows: range) -> range:
    """The first of these rows, as far as a gap. A gap after a mere heading does not count."""
    rows = rows[:SAMPLED_ROWS]
    ends = (gap for gap in grid.gaps_in(rows[1:]) if any(len(grid.row(index)) > 1 for index in range(rows.start, gap)))
    return range(rows.start, next(ends, rows.stop))


def column_kinds(grid: Grid, rows: range) -> Kinds:
    """The commonest kind in each column, in the first of these rows. Headings have no say, and values win a tie."""
    rows = sample(grid, rows)
    return grid.cached(rows, lambda: _commonest_kinds(list(map(grid.row, rows))))


def _commonest_kinds(sampled: list[Cells]) -> Kinds:
    counts: dict[int, Counter[Kind]] = defaultdict(Counter)
    for row in [row for row in sampled if len(row) > 1] or sampled:
        for position, cell in row.items():
            if (kind := kind_of(cell)) is not Kind.PLACEHOLDER:
                counts[position][kind] += 1
    return {
        position: max((Kind.NUMBER, Kind.DATE, Kind.WORD), key=count.__getitem__) for position, count in counts.items()
    }


def kinds_below(grid: Grid, index: int) -> Kinds:
    return column_kinds(grid, range(index + 1, len(grid)))


def value_positions(kinds: Kinds) -> set[int]:
    """The columns of numbers and those of dates."""
    return {position for position, kind in kinds.items() if kind is not Kind.WORD}
