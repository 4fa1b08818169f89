"""Finds the rows that look like totals or other summaries, by their labels and their empty cells."""

import re
import statistics
from collections.abc import Callable
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from loaders.column_types import DATE_KINDS, ISO_DATETIME
from loaders.files.grid import any_of, indexes_of
from loaders.files.layout.body import Body
from loaders.files.sheet import MERGED
from loaders.files.totals.amounts import Amounts
from loaders.files.values.spelling import ColumnCells
from loaders.files.values.vocabulary import last_word_is, matches, pattern, regex

STATISTICS: dict[str, Callable[[list[Decimal]], Decimal | int]] = {
    "mean": lambda values: sum(values) / Decimal(len(values)),
    "median": statistics.median,
    "min": min,
    "max": max,
    "row_count": len,
}
"""What a summary's row may have in the place of sums, by the list of words.yml that has its labels."""


class Look(Enum):
    """What makes a row look like a total."""

    LABEL = auto()
    """It says Total and no more, or Closing balance."""
    NAME = auto()
    """It has the word among others, as Total costs does, and the toothpaste Total Care."""
    RESULT = auto()
    """It says Net profit or the like."""
    STATISTIC = auto()
    """It says Average, Max or the like."""
    BARE = auto()
    """It has amounts, and lacks a text that the row above has."""


class Figures:
    """The columns of a body that lie in `positions`, sorted by what they tell of a total."""

    def __init__(self, body: Body, positions: range, columns: list[ColumnCells], key: tuple[str, ...]) -> None:
        self.body, self.positions = body, positions
        self._amounts: list[ColumnCells] = []
        self._texts: list[ColumnCells] = []
        own_dates, own_keys = [], []
        for cells in columns:
            column = cells.column
            is_key = column.name in key or last_word_is(column.source_name, "identifier")
            (self._amounts if cells.is_number and not is_key else self._texts).append(cells)
            if column.type.kind in DATE_KINDS:
                is_date = pc.match_substring_regex(cells.parsed, f"^{ISO_DATETIME}$")
                own_dates.append(cells.in_rows(pc.and_not(is_date, pc.starts_with(cells.marked, MERGED))))
            elif is_key:
                texts = cells.in_rows(parsed := _stated(cells))
                above = pa.concat_arrays([pa.array([""]), texts.fill_null("")])[: len(texts)]
                is_label = cells.in_rows(matches(parsed, "total_label", "statistic_label"))
                own_keys.append(pc.and_not(pc.not_equal(texts, above), is_label))
        self.has_dates = bool(own_dates)
        self.is_entry = any_of([*own_dates, *own_keys], len(body))
        """For each row, whether it has a date or a key of its own, which makes it data."""

    @cached_property
    def amounts(self) -> list[Amounts]:
        return [Amounts(cells, _stated(cells)) for cells in self._amounts]

    @cached_property
    def texts(self) -> list[pa.Array]:
        """The cells of all other columns."""
        return [cells.in_rows(_stated(cells)) for cells in self._texts]

    @cached_property
    def has_amount(self) -> pa.Array:
        return any_of((pc.is_valid(column.cells) for column in self.amounts), len(self.body))

    @cached_property
    def has_text(self) -> pa.Array:
        return any_of(map(pc.is_valid, self.texts), len(self.body))

    def own_texts(self, row: int) -> int:
        """How many of a row's texts differ from those of the row above."""
        cells = [(column[row].as_py(), column[row - 1].as_py() if row else None) for column in self.texts]
        return sum(bool(cell) and cell != above for cell, above in cells)

    def statistic_in(self, row: int) -> str:
        """The one of STATISTICS that a row is labelled with."""
        cells = self.body.grid.row(self.body.indexes[row].as_py())
        label = next(filter(pattern("statistic_label").match, (cells[at] for at in cells if at in self.positions)))
        return next(kind for kind in STATISTICS if re.search(rf"\b({regex(kind)})\b", label, re.IGNORECASE))


def _stated(cells: ColumnCells) -> pa.Array:
    return pc.if_else(matches(cells.values, "no_total"), None, cells.parsed)


def likely_totals(figures: Figures) -> dict[int, Look]:
    """The rows that look like totals, from the top."""
    body, last = figures.body, len(figures.body) - 1
    may_be_total = pc.and_not(figures.has_amount, figures.is_entry)
    bare = indexes_of(pc.and_not(may_be_total, figures.has_text))
    # Where many rows have no text, as under a label that is written once, only the last can be a total.
    looks = dict.fromkeys(bare if 3 * len(bare) <= len(body) and figures.texts else [], Look.BARE)
    if last > 1 and may_be_total[last].as_py() and _ends_bare(figures):
        looks[last] = Look.BARE

    # Of several labels in a row, the later in this list counts.
    labels = {"statistic": Look.STATISTIC, "result": Look.RESULT, "total": Look.NAME, "bare_total": Look.LABEL}
    for kind, look in (labels | {"balance": Look.LABEL} if figures.has_dates else labels).items():
        has_label = body.matching(f"{kind}_label", figures.positions)
        looks |= dict.fromkeys(indexes_of(pc.and_(may_be_total, has_label)), look)
    return dict(sorted(looks.items()))


def _ends_bare(figures: Figures) -> bool:
    """Whether the last row has no text of its own, and either follows a gap or lacks a cell that the row above has."""
    body, last = figures.body, len(figures.body) - 1
    columns = [*figures.texts, *(column.cells for column in figures.amounts)]
    has_hole = any(column[last - 1].is_valid and not column[last].is_valid for column in columns)
    return not figures.own_texts(last) and (has_hole or body.grid.follows_gap(body.indexes[last].as_py()))
