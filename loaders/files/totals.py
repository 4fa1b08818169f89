"""Finds the rows that add up others. Loaded as data, they would count every amount twice."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Table
from loaders.column_types import NUMBER
from loaders.files.spelling import DATE_KINDS, NUMBER_KINDS

TOTAL_WORD = r"(grand |sub[- ]?|zwischen)?(totals?|totaal|totale|sum|summe|gesamt\w*|suma|razem)"
"""Matches a word for a total, in several languages."""
TOTAL_LABEL = rf"(?i)^({TOTAL_WORD}\b.{{0,40}}|.{{1,40}} {TOTAL_WORD}:?)$"
"""Matches a cell that starts or ends with such a word. Excel's own subtotals put the word last."""
FOOTER_ROWS = 5
"""How near the end of a file a total with no label must be."""
SMALL_CENTS = 2000
"""The size, in cents, under which a whole number is taken for a count that may add up by chance."""


class Amounts:
    """One number column in cents. Its rows must be asked about from the top down, marking each total on the way."""

    def __init__(self, cells: pa.Array) -> None:
        numbers = pc.if_else(pc.match_substring_regex(cells, f"^{NUMBER}$"), cells, "0").fill_null("0")
        self.cents = pc.multiply(numbers.cast(pa.float64()), 100)
        self.running = pc.cumulative_sum(self.cents)
        self.section_starts = {0.0}
        """The sum of the data above each point from which a total may count: the top, and every total so far."""
        self.sum_of_totals = 0.0

    def at(self, row: int) -> float:
        return float(self.cents[row].as_py())

    def adds_up(self, row: int) -> bool:
        """Whether the row is, to a cent, the sum of the data since the top or since an earlier total.

        The first row may instead be the sum of all below it.
        """
        if not row:
            return len(self.cents) > 2 and abs(self.running[-1].as_py() - 2 * self.at(0)) <= 1
        start = round(self._data_above(row) - self.at(row), 0)
        return any(start + rounding in self.section_starts for rounding in (-1, 0, 1))

    def repeats(self, row: int) -> bool:
        """Whether the row has the same amount as the row above."""
        return self.at(row) == self.at(row - 1)

    def could_be_chance(self, row: int) -> bool:
        """Whether a right sum proves little: it only repeats the row above, as a year does, or is a small count."""
        return self.repeats(row) or (abs(self.at(row)) < SMALL_CENTS and not round(self.at(row) % 100))

    def mark_total(self, row: int) -> None:
        """Takes the row as a total, so that it starts a section and no longer counts as data."""
        self.section_starts.add(round(self._data_above(row), 0))
        self.sum_of_totals += self.at(row)

    def _data_above(self, row: int) -> float:
        """The sum of the rows above, without the totals among them."""
        return float(self.running[row].as_py()) - self.at(row) - self.sum_of_totals


def total_rows(table: Table, columns: dict[str, pa.Array]) -> list[int]:
    """The indexes of the rows that are totals or subtotals.

    A row must look like one, by a label or as a footer. That is no proof, since Total is also a company, so its sums
    must be right too.
    """
    labelled = _labelled_rows(columns)
    if not (candidates := sorted(labelled | _footer_rows(columns))):
        return []
    kinds = {name: table.column(name).type.kind for name in columns if name not in table.key}
    amount_columns = [Amounts(columns[name]) for name, kind in kinds.items() if kind in NUMBER_KINDS]
    date_columns = [columns[name] for name, kind in kinds.items() if kind in DATE_KINDS]
    totals = []
    for row in candidates:
        has_a_date = any(dates[row].is_valid for dates in date_columns)
        if _is_total(row, amount_columns, is_labelled=row in labelled, has_a_date=has_a_date):
            totals.append(row)
            for amounts in amount_columns:
                amounts.mark_total(row)
    return totals


def _is_total(row: int, columns: list[Amounts], *, is_labelled: bool, has_a_date: bool) -> bool:
    """Whether one of the row's amounts adds up beyond chance, or else most of them add up and it has no date."""
    filled = [column for column in columns if column.at(row)]
    adding_up = [column for column in filled if column.adds_up(row) and (is_labelled or not column.repeats(row))]
    if any(not column.could_be_chance(row) for column in adding_up):
        return True
    return 2 * len(adding_up) > len(filled) and not has_a_date


def _labelled_rows(columns: dict[str, pa.Array]) -> set[int]:
    """The rows with a cell that reads like the label of a total."""
    masks = (pc.match_substring_regex(cells, TOTAL_LABEL) for cells in columns.values())
    return {row for is_label in masks for row in pc.indices_nonzero(is_label).to_pylist()}


def _footer_rows(columns: dict[str, pa.Array]) -> set[int]:
    """The last rows that may be totals with no label: with a gap where the row above has none, and no new text."""
    row_count = len(next(iter(columns.values())))
    footers = set()
    for row in range(max(row_count - FOOTER_ROWS, 3), row_count):
        pairs = [(column[row].as_py(), column[row - 1].as_py()) for column in columns.values()]
        has_new_text = any(cell and cell != above and not re.fullmatch(NUMBER, cell) for cell, above in pairs)
        has_gap = any(above and not cell for cell, above in pairs)
        if has_gap and not has_new_text:
            footers.add(row)
    return footers
