"""Makes the rows to land from one block of a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Column
from loaders.files import long_table
from loaders.files.account import quotable
from loaders.files.faults import cell_faults
from loaders.files.grid import any_of, each_distinct
from loaders.files.layout.body import Body
from loaders.files.layout.header import Match
from loaders.files.totals.candidates import Figures
from loaders.files.totals.check import Totals, check_totals
from loaders.files.values.spelling import CellParser, ColumnCells
from loaders.landing.extract import FAULT, FILE, PLACE, keyed_hash
from loaders.messages import Message
from loaders.options import FileOptions


class BlockRows:
    """The entries of one block as rows of its table. Arrays have an element for each entry, totals too."""

    def __init__(self, body: Body, match: Match, options: FileOptions) -> None:
        self.body, self.match, self.table, self.options = body, match, match.table, options
        self.grid, self.header = body.grid, match.header
        self.row_numbers = self.grid.row_numbers.take(self.body.indexes)
        self.total_columns = long_table.total_columns(self.match)
        parser = CellParser(self.grid, self.row_numbers, options)
        self.columns = [(at, ColumnCells(column, self.body.cells(at), parser)) for at, column in self._columns()]
        """Each column that is read, with its position. Those of periods and their totals have the type of `value`."""

    def _columns(self) -> Iterator[tuple[int, Column]]:
        for name, position in self.match.positions.items():
            yield position, self.table.column(name)
        for position in [*self.match.periods, *self.total_columns]:
            value = next(column for column in self.table.columns if column.holds == "value")
            yield position, replace(value, source_name=self.header.title(position))

    @cached_property
    def totals(self) -> dict[range, Totals]:
        """The totals of the block, or of each table that stands side by side in it, by that table's positions."""
        if not self.table.totals or self.grid.sheet.is_one_table:
            return {}
        columns = tuple((at, replace(it.column, name=""), it.column.name in self.table.key) for at, it in self.columns)
        return self.grid.cached((self.body.block.rows, self.header.rows, columns), self._checked_totals)

    def _checked_totals(self) -> dict[range, Totals]:
        sides = {side: [cells for at, cells in self.columns if at in side] for side in self._sides()}
        return {side: check_totals(Figures(self.body, side, cells, self.table.key)) for side, cells in sides.items()}

    def _sides(self) -> list[range]:
        """A second table starts after amounts and an empty column, with labels and amounts of its own."""
        used = {*self.header.titles, *self.body.positions}
        amounts = [position for position, cells in self.columns if cells.is_number]
        starts = [0]
        for position in sorted(at for at, cells in self.columns if not cells.is_number and at - 1 not in used):
            if any(starts[-1] <= at < position < max(amounts) for at in amounts) and not self.table.is_long:
                starts.append(position)
        return [range(*ends) for ends in pairwise([*starts, max(used, default=0) + 1])]

    def _is_total(self, totals: Totals) -> pa.Array:
        return pc.is_in(self.body.indexes, pa.array(self.body.in_grid([*totals.right, *totals.wrong]), pa.int64()))

    def _without_totals(self, position: int, cells: pa.Array) -> pa.Array:
        """A column with NULL in the rows that are totals of its own table."""
        own = (totals for side, totals in self.totals.items() if position in side and (totals.right or totals.wrong))
        return pc.if_else(self._is_total(totals), None, cells) if (totals := next(own, None)) else cells

    @cached_property
    def is_data(self) -> pa.Array:
        """Whether a row is no total, or has an entry of another table beside its total."""
        is_data = pc.invert(any_of(map(self._is_total, self.totals.values()), len(self.body)))
        filled = (pc.is_valid(self._without_totals(position, cells.cells.indices)) for position, cells in self.columns)
        return any_of([is_data, *filled], len(self.body)) if len(self.totals) > 1 else is_data

    @cached_property
    def text_width(self) -> int | None:
        """How many cells a row of a text file may have. One delimiter too many moves all the cells that follow it."""
        if not self.grid.sheet.delimiter:
            return None
        lengths: list[int] = [self.grid.row_lengths[index].as_py() for index in self.header.rows]
        return max([*lengths, *(position + 1 for position in [*self.match.positions.values(), *self.match.left_out])])

    def batch(self, hash_key: str, usual_currencies: dict[str, str]) -> pa.Table:
        """The rows for the landing step, each with its place and the first of its faults, if it has any."""
        file, row = pa.repeat(self.grid.file_name, len(self.body)), self.row_numbers.cast(pa.string())
        labels = {FILE: file, PLACE: pc.binary_join_element_wise(file, row, " row "), FAULT: self._overflows()}
        periods, currencies = {}, {each.source_name: each for each in self.table.columns if each.holds == "currency"}
        for position, cells in self.columns:
            column = cells.column
            currency = currencies.get(column.holds or column.source_name) or currencies.get(column.name)
            values = {column.name: cells.parsed}
            faults = cell_faults(cells, self.table, None if currency else usual_currencies)
            if column.holds or faults.null_count < len(faults):
                values[FAULT] = faults
            if column.keyed_hash:
                key = column.keyed_hash if isinstance(column.keyed_hash, str) else hash_key
                values[column.name] = each_distinct(cells.parsed, partial(keyed_hash, key))
            if currency:
                values[currency.name] = cells.currencies
            values = {name: self._without_totals(position, cells.in_rows(each)) for name, each in values.items()}
            if not column.holds:
                labels |= values | ({FAULT: pc.coalesce(labels[FAULT], values[FAULT])} if FAULT in values else {})
            elif position in self.match.periods:
                periods[position] = pa.table(values).filter(self.is_data)
        labels |= {each.name: self._groups() for each in self.table.columns if each.holds == "group"}
        origins = {"file": file, "row": row}
        labels |= {each.name: origins[each.holds] for each in self.table.columns if each.holds in origins}
        rows = pa.table(labels).filter(self.is_data) if self.is_data.false_count else pa.table(labels)
        return long_table.unpivoted(rows, periods, self.match, self.grid, self.options) if periods else rows

    def _overflows(self) -> pa.Array:
        width = self.text_width
        beyond = (self.body.cells(at).dictionary_decode() for at in self.body.positions if width and at >= width)
        first = pc.coalesce(*beyond, pa.nulls(len(self.body), pa.string()))
        return each_distinct(
            first, lambda cell: Message("cell_beyond_header", cell=quotable(self.table, cell)).to_json()
        )

    def _groups(self) -> pa.Array:
        """For each row of a pivot table, the labels of the subtotals above it, such as North > Leeds."""
        paths: list[list[str]] = [[] for _ in range(len(self.body))]
        for head, rows in (group for totals in self.totals.values() for group in totals.groups.items()):
            label = self.grid.label(self.body.indexes[head].as_py())
            for row in rows:
                paths[row].append(label)
        return pa.array((" > ".join(path) or None for path in paths), pa.string())
