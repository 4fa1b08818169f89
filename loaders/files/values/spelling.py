"""Rewrites a file's numbers and dates in the plain form that the landing step casts, such as 1234.5 and 2024-03-04.

A cell can have a reading under each convention: a decimal mark for numbers, and an order of day and month for dates.
Where the readings differ, as for 1.234 or 03/04/2024, the file's other cells decide.
"""

import re
from functools import cached_property, reduce
from weakref import WeakSet

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Column
from loaders.column_types import DATE_KINDS, NUMBER_KINDS
from loaders.errors import LoadError
from loaders.files.grid import Grid, each_distinct, values_of
from loaders.files.sheet import CURRENCY, TYPED, may_have, values_in
from loaders.files.values import dates, numbers
from loaders.files.values.vocabulary import extracted, has_word, matches
from loaders.options import FileOptions

FRACTIONS = {".": "fraction_with_dot", ",": "fraction_with_comma"}
NO_READING = ""
"""Stands for a cell that is no number under the source's decimal mark. Left as it is, 1.5 would be cast after all."""


class AmbiguousError(LoadError):
    """A cell can be read two ways, and nothing in its file says which."""


class ColumnCells:
    """One column of a file. Arrays have an element for each distinct cell, until `in_rows` spreads them."""

    def __init__(self, column: Column, cells: pa.DictionaryArray, parser: "CellParser") -> None:
        self.column, self.cells, self.parser = column, cells, parser
        self.marked, self.is_number = cells.dictionary, column.type.kind in NUMBER_KINDS and not column.id_of
        self.readings = numbers.readings if self.is_number else dates.readings
        """Gives a cell's reading under each convention."""
        self.values = self._values()
        self.has_lost_digits = matches(self.values, "lost_digits", clue="E+")
        marks = (parser.options.decimal or ".,") if self.is_number else ""
        self.plain_fractions = {mark: matches(self.values, FRACTIONS[mark], clue=mark) for mark in marks}
        """For each possible decimal mark, whether each cell is a plain fraction with that mark."""
        parser.columns.add(self)

    def in_rows(self, distinct: pa.Array) -> pa.Array:
        """For each row, the element for its cell. NULL where that is empty."""
        return distinct.take(self.cells.indices)

    @cached_property
    def parsed(self) -> pa.Array:
        """The cells in plain form. One that cannot be read is left for the landing step to file as a problem."""
        plain = pc.utf8_ltrim(self.values, TYPED)
        if self.column.type.kind == "text":
            # The amounts beside a barcode that has lost its digits are still right.
            return pc.if_else(self.has_lost_digits, None, plain)
        if not self.is_number and self.column.type.kind not in DATE_KINDS:
            return plain
        for mark, is_fraction in self.plain_fractions.items():
            if is_fraction.true_count and may_have(plain, ","):
                ungrouped = pc.replace_substring(plain, numbers.THOUSANDS[mark], "")
                plain = pc.if_else(is_fraction, pc.replace_substring(ungrouped, mark, "."), plain)
        return pc.coalesce(each_distinct(self.formatted, lambda cell: self.parser.parse(cell, self)), plain)

    def _values(self) -> pa.Array:
        """The cells with no mark but TYPED. A broken one is NULL, and so is a dash that cannot mean zero."""
        cells = values_in(self.marked)
        kind, title = self.column.type.kind, self.column.source_name
        is_no_amount = kind in DATE_KINDS or (kind == "integer" and not has_word(title, "amount", "count"))
        if is_no_amount or (self.is_number and has_word(title, "balance")):
            cells = pc.if_else(matches(cells, "dash"), None, cells)
        if keep := self.column.keep:
            return each_distinct(cells, lambda cell: " ".join(re.findall(keep, cell.lstrip(TYPED))) or None)
        return cells

    @cached_property
    def currencies(self) -> pa.Array:
        """The currency of each cell of a number column, from its text or its format. NULL where it shows none."""
        of_format = extracted(self.marked, "currency_of_format") if may_have(self.marked, CURRENCY) else []
        return pc.coalesce(*of_format, each_distinct(self.formatted, numbers.currency_in))

    @cached_property
    def formatted(self) -> pa.Array:
        """The cells that must be parsed one by one. The plain ones are NULL."""
        is_plain = matches(self.values, "plain_number" if self.is_number else "plain_datetime")
        is_plain = reduce(pc.or_, self.plain_fractions.values(), is_plain)
        return pc.if_else(is_plain, None, self.values)

    @cached_property
    def conventions(self) -> set[str]:
        """The conventions that the column is known to use, since some cell can be read under no other."""
        telling = (each for each in map(self.readings, values_of(self.formatted.drop_null())) if len(each) == 1)
        return {mark for mark, is_fraction in self.plain_fractions.items() if is_fraction.true_count}.union(*telling)


class CellParser:
    """Parses the formatted cells of one table, whose columns settle each other's doubts."""

    def __init__(self, grid: Grid, row_numbers: pa.Array, options: FileOptions) -> None:
        self.grid, self.row_numbers, self.options = grid, row_numbers, options
        # Each column refers to this parser. Were that a cycle, their memory would be freed late.
        self.columns: WeakSet[ColumnCells] = WeakSet()

    def parse(self, cell: str, cells: ColumnCells) -> str:
        """One formatted cell of a column in plain form."""
        readings = cells.readings(cell)
        if cells.is_number and self.options.decimal:
            return readings.get(self.options.decimal, NO_READING)
        meanings = set(readings.values())
        if not cells.is_number and self.options.date_format and not cell.startswith(TYPED):
            # A cell that does not fit the user's format is read only if both orders agree on it.
            if moment := dates.in_format(cell, self.options.date_format):
                meanings = {moment}
            elif len(readings) != 2 or len(meanings) != 1:
                meanings = set()
        if not meanings:
            return cell.removeprefix(TYPED)
        meaning = meanings.pop() if len(meanings) == 1 else readings[self._convention(cell, cells)]
        return dates.in_utc(meaning) if cells.column.type.kind == "timestamp" else meaning

    def _convention(self, cell: str, cells: ColumnCells) -> str:
        """The convention for an ambiguous cell: the one that its column uses, or else that similar columns use."""
        kinds = NUMBER_KINDS if cells.is_number else DATE_KINDS
        similar = (other for other in self.columns if other.column.type.kind in kinds)
        in_use = cells.conventions or set().union(*(other.conventions for other in similar))
        if len(in_use) == 1:
            return next(iter(in_use))
        # With no other evidence, a dot is the decimal mark of a comma-separated file. Whoever separates cells by
        # commas does not write 1.234 for a thousand.
        if not in_use and cells.is_number and self.grid.sheet.delimiter == "," and "." in cell:
            return "."
        row = self.row_numbers[pc.index(cells.in_rows(cells.values), cell).as_py()]
        facts = {"file": self.grid.name, "row": row.as_py(), "column": cells.column.source_name}
        if cells.is_number:
            raise AmbiguousError("ambiguous_number", **facts)
        day_first, month_first = (dates.format_for(cell, order) for order in dates.ORDERS)
        raise AmbiguousError("ambiguous_date", day_first=day_first, month_first=month_first, **facts)
