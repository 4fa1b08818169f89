"""Finds the rows that add up others. Loaded as data, they would count every amount twice."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Table
from loaders.column_types import NUMBER
from loaders.files.spelling import DATE_KINDS, NUMBER_KINDS

WORD = r"(grand |sub[- ]?|zwischen)?(totals?|totaal|totale|sum|summe|gesamt\w*|suma|razem)"
# Excel's own subtotals put the word last.
LABEL = rf"(?i)^({WORD}\b.{{0,40}}|.{{1,40}} {WORD}:?)$"
FOOTER_ROWS = 5
SMALL_CENTS = 2000


class Amounts:
    """One column in cents, gone through from the top."""

    def __init__(self, cells: pa.Array) -> None:
        numbers = pc.if_else(pc.match_substring_regex(cells, f"^{NUMBER}$"), cells, "0").fill_null("0")
        self.cents = pc.multiply(numbers.cast(pa.float64()), 100)
        self.running = pc.cumulative_sum(self.cents)
        self.starts, self.in_totals = {0.0}, 0.0

    def at(self, row: int) -> float:
        return float(self.cents[row].as_py())

    def adds_up(self, row: int) -> bool:
        """To the data since the top or since an earlier total. The first row may add up all below it."""
        if not row:
            return len(self.cents) > 2 and abs(self.running[-1].as_py() - 2 * self.at(0)) <= 1
        start = round(self._data_above(row) - self.at(row), 0)
        return any(start + off in self.starts for off in (-1, 0, 1))

    def repeats(self, row: int) -> bool:
        return self.at(row) == self.at(row - 1)

    def could_be_chance(self, row: int) -> bool:
        """It only repeats the row above, as a year does, or is a small count."""
        return self.repeats(row) or (abs(self.at(row)) < SMALL_CENTS and not round(self.at(row) % 100))

    def mark_total(self, row: int) -> None:
        self.starts.add(round(self._data_above(row), 0))
        self.in_totals += self.at(row)

    def _data_above(self, row: int) -> float:
        return float(self.running[row].as_py()) - self.at(row) - self.in_totals


def total_rows(table: Table, rows: dict[str, pa.Array]) -> list[int]:
    """A label is no proof, since Total is also a company. The sums must be right too."""
    labelled = _labelled(rows)
    if not (candidates := sorted(labelled | _bare(rows))):
        return []
    kinds = {name: table.column(name).type.kind for name in rows if name not in table.key}
    columns = [Amounts(rows[name]) for name, kind in kinds.items() if kind in NUMBER_KINDS]
    found = []
    for row in candidates:
        filled = [column for column in columns if column.at(row)]
        right = [column for column in filled if column.adds_up(row) and (row in labelled or not column.repeats(row))]
        has_a_date = any(rows[name][row].is_valid for name, kind in kinds.items() if kind in DATE_KINDS)
        if not all(each.could_be_chance(row) for each in right) or (2 * len(right) > len(filled) and not has_a_date):
            found.append(row)
            for column in columns:
                column.mark_total(row)
    return found


def _labelled(rows: dict[str, pa.Array]) -> set[int]:
    matches = (pc.match_substring_regex(cells, LABEL) for cells in rows.values())
    return {row for each in matches for row in pc.indices_nonzero(each).to_pylist()}


def _bare(rows: dict[str, pa.Array]) -> set[int]:
    """At the end, with a gap where the row above has none, and with no text of its own."""
    length, found = len(next(iter(rows.values()))), set()
    for row in range(max(length - FOOTER_ROWS, 3), length):
        cells = [(column[row].as_py(), column[row - 1].as_py()) for column in rows.values()]
        has_text = any(own and own != above and not re.fullmatch(NUMBER, own) for own, above in cells)
        if not has_text and any(above and not own for own, above in cells):
            found.add(row)
    return found
