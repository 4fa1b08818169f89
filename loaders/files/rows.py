"""Makes the rows to land from one block of a sheet, and says what became of each of its other cells."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Column
from loaders.column_types import ISO_DATETIME
from loaders.files import long_table
from loaders.files.account import Part
from loaders.files.faults import CellFaults, faults_for, without_lost_digits
from loaders.files.grid import any_of
from loaders.files.layout.body import Body
from loaders.files.sheet import MERGED
from loaders.files.totals.amounts import Amounts
from loaders.files.totals.candidates import Figures
from loaders.files.totals.check import Totals, check_totals
from loaders.files.values.spelling import DATE_KINDS, CellParser, ColumnCells
from loaders.files.values.vocabulary import IDENTIFIER, NO_VALUE, TOTAL_LABEL, last_word_is
from loaders.landing.extract import FAULT, PLACE
from loaders.messages import Message
from loaders.options import FileOptions


class BlockRows:
    """The entries of one block as rows of its table. Arrays have an element for each entry, totals too."""

    def __init__(self, part: Part, options: FileOptions) -> None:
        self.match, self.table, self.options = part.match, part.match.table, options
        self.grid, self.header = part.block.grid, part.match.header
        self.body = Body(part.block)
        self.row_numbers = self.grid.row_numbers.take(self.body.indexes)
        self.total_columns = long_table.total_columns(self.match)
        self.columns = [(position, self._cells(column, position)) for position, column in self._columns()]
        """Each column that is read, with its position. Those of periods and their totals have the type of `value`."""

    def _columns(self) -> Iterator[tuple[int, Column]]:
        for name, position in self.match.positions.items():
            yield position, self.table.column(name)
        for position in [*self.match.periods, *self.total_columns]:
            value = next(column for column in self.table.columns if column.holds == "value")
            yield position, replace(value, source_name=self.header.title(position))

    def _cells(self, column: Column, position: int) -> ColumnCells:
        return ColumnCells(column, self.body.cells(position), self.options.decimal)

    @cached_property
    def parsed(self) -> list[pa.Array]:
        """The cells of each of `columns` in plain form."""
        parser = CellParser(self.grid, self.row_numbers, self.options)
        columns = [cells for _, cells in self.columns]
        return [without_lost_digits(parser.parse(cells, columns), cells) for cells in columns]

    @cached_property
    def totals(self) -> Totals:
        if not self.table.totals or self.grid.sheet.is_one_table:
            return Totals()
        amounts, texts, own_dates, own_keys = [], [], [], []
        for (_, cells), parsed in zip(self.columns, self.parsed, strict=True):
            column = cells.column
            is_key = column.name in self.table.key or last_word_is(column.source_name, IDENTIFIER)
            if cells.is_number and not is_key:
                amounts.append(Amounts(column.source_name, _without_placeholders(parsed, cells)))
                continue
            texts.append(_without_placeholders(parsed, cells))
            if column.type.kind in DATE_KINDS:
                is_date = pc.match_substring_regex(parsed, f"^{ISO_DATETIME}$")
                own_dates.append(pc.and_not(is_date, pc.starts_with(cells.marked, MERGED)))
            elif is_key:
                is_label = pc.match_substring_regex(parsed, TOTAL_LABEL)
                own_keys.append(pc.and_not(_differs_from_above(texts[-1]), is_label))
        is_entry = any_of([*own_dates, *own_keys], len(self.body))
        return check_totals(Figures(self.body, amounts, texts, is_entry, has_dates=bool(own_dates)))

    @cached_property
    def is_data(self) -> pa.Array:
        totals = pa.array(self.body.in_grid([*self.totals.right, *self.totals.wrong]), pa.int64())
        return pc.invert(pc.is_in(self.body.indexes, totals))

    @cached_property
    def text_width(self) -> int | None:
        """How many cells a row of a text file may have. One delimiter too many moves all the cells that follow it."""
        if not self.grid.sheet.delimiter:
            return None
        lengths: list[int] = [self.grid.row_lengths[index].as_py() for index in self.header.rows]
        return max([*lengths, *(position + 1 for position in [*self.match.positions.values(), *self.match.left_out])])

    def batch(self, faults: CellFaults) -> pa.Table:
        """The rows for the landing step, each with its place and the first of its faults, if it has any."""
        place = pc.binary_join_element_wise(f"{self.grid.file_name} row", self.row_numbers.cast(pa.string()), " ")
        labels = {PLACE: place, FAULT: self._overflows()}
        periods = {}
        for (position, cells), parsed in zip(self.columns, self.parsed, strict=True):
            values = {cells.column.name: parsed}
            if currency := faults.currency_column(cells.column):
                values[currency.name] = cells.currencies
            if not cells.column.holds:
                labels |= values | {FAULT: pc.coalesce(labels[FAULT], faults.of(cells, parsed))}
            elif position in self.match.periods:
                periods[position] = pa.table(values | {FAULT: faults.of(cells, parsed)}).filter(self.is_data)
        labels |= {column.name: self._groups() for column in self.table.columns if column.holds == "group"}
        rows = pa.table(labels).filter(self.is_data)
        return long_table.unpivoted(rows, periods, self.match, self.grid, self.options) if periods else rows

    def _overflows(self) -> pa.Array:
        width = self.text_width
        beyond = [self.body.cells(position) for position in self.body.positions if width and position >= width]
        first = pc.coalesce(*beyond, pa.nulls(len(self.body), pa.string()))
        return faults_for(first, lambda cell: Message("cell_beyond_header", cell=cell))

    def _groups(self) -> pa.Array:
        """For each row of a pivot table, the labels of the subtotals above it, such as North > Leeds."""
        paths: list[list[str]] = [[] for _ in range(len(self.body))]
        for group in self.totals.groups:
            label = self.grid.label(self.body.indexes[group.head].as_py())
            for row in group.rows:
                paths[row].append(label)
        return pa.array((" > ".join(path) or None for path in paths), pa.string())


def _without_placeholders(parsed: pa.Array, cells: ColumnCells) -> pa.Array:
    """A column with NULL for each dash or n/a. In a total's row they stand for nothing, and not for a sum of zero."""
    return pc.if_else(pc.match_substring_regex(cells.values, rf"(?i)^([\p{{Pd}}/?.]*|{NO_VALUE})$"), None, parsed)


def _differs_from_above(cells: pa.Array) -> pa.Array:
    above = pa.concat_arrays([pa.nulls(1, pa.string()), cells])[: len(cells)]
    return pc.not_equal(cells, above.fill_null(""))
