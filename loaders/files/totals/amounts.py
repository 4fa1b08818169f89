"""The numbers of a column as decimals, and the test of whether one is the sum of others."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from loaders.files.grid import values_of
from loaders.files.values.spelling import ColumnCells

PLAIN_NUMBER = r"^-?\d{1,30}(\.\d+)?([eE][-+]?\d\d?)?$"
ZERO = Decimal(0)
MOST_ROUNDING = Decimal("0.01")
"""The largest share of a total that rounding can explain. So 10 and 20 do not add up to 31."""
FLOAT_NOISE, MOST_NOISE = Decimal("1e-12"), Decimal("0.001")
"""The share of a total by which a spreadsheet's own arithmetic can be off, and the most that is excused so."""


class Amounts:
    """One column of numbers in plain form. A cell that is no number counts as empty."""

    def __init__(self, column: ColumnCells, parsed: pa.Array) -> None:
        self.title = column.column.source_name
        self.distinct = pc.if_else(pc.match_substring_regex(parsed, PLAIN_NUMBER), parsed, None)
        self.cells = column.in_rows(self.distinct)

    def __getitem__(self, row: int) -> Decimal | None:
        cell = self.cells[row].as_py()
        return None if cell is None else Decimal(cell)

    def __iter__(self) -> Iterator[Decimal]:
        """Every cell, an empty one as zero."""
        return (Decimal(cell or 0) for cell in values_of(self.cells))

    def filled(self, rows: range) -> Iterator[Decimal]:
        """The amounts in some rows, without the empty cells."""
        return map(Decimal, filter(None, values_of(self.cells.slice(rows.start, len(rows)))))

    def is_statistic(self, row: int, statistic: Callable[[list[Decimal]], Decimal | int], runs: list[range]) -> bool:
        """Whether a row's cell is empty, or is that statistic of the amounts in those runs of rows."""
        amount, values = self[row], [value for rows in runs for value in self.filled(rows)]
        return amount is None or (bool(values) and self.is_sum(amount, Decimal(statistic(values)), 0))

    @cached_property
    def last_place(self) -> Decimal:
        """The unit that the column is rounded to: 1 if no cell has a fraction, and otherwise a cent or less."""
        fractions = pc.extract_regex(self.distinct, r"\.(?P<digits>\d*[1-9])").flatten()[0]
        places = pc.max(pc.utf8_length(fractions)).as_py()
        has_point = pc.match_substring(self.distinct, ".").true_count
        return Decimal(10) ** -max(places or 0, 2 if has_point else 0)

    def is_sum(self, total: Decimal, actual: Decimal, count: int) -> bool:
        """Whether `total` is the `actual` sum of `count` cells, within their rounding and its own."""
        own_place = Decimal(10) ** int(total.as_tuple().exponent)
        # A workbook does not keep the zeros of 100.00, so only a total that has a fraction shows its own rounding.
        rounding = (count * self.last_place + (own_place if own_place < 1 else self.last_place)) / 2
        rounding = min(rounding, max(abs(total) * MOST_ROUNDING, min(self.last_place, MOST_ROUNDING)))
        return abs(total - actual) <= rounding + min(abs(total) * FLOAT_NOISE, MOST_NOISE)
