"""Sorts the rows under a header into entries, page breaks and a footer."""

from collections.abc import Iterator
from itertools import accumulate, takewhile

import pyarrow as pa
import pyarrow.compute as pc

from loaders.files.grid import any_of, indexes_of, map_columns
from loaders.files.layout.blocks import MOST_DETAIL_ROWS, Block
from loaders.files.layout.header import TITLE_ROWS, is_detail
from loaders.files.layout.header_guess import words_over_values
from loaders.files.layout.kinds import SAMPLED_ROWS, Kind, column_kinds, kind_of
from loaders.files.sheet import MERGED, TYPED
from loaders.files.values.vocabulary import matches, pattern


class Body:
    """The rows under a block's header. Its entries, with any totals among them, are counted from 0."""

    def __init__(self, block: Block) -> None:
        self.block, self.grid = block, block.grid
        self.kinds = column_kinds(self.grid, block.body)
        self.page_breaks = set(self._page_breaks())
        self.footer = set(self._footer()) - self.page_breaks
        others, indexes = frozenset(self.page_breaks | self.footer), pa.arange(block.body.start, block.body.stop)
        self.indexes = indexes.filter(pc.invert(pc.is_in(indexes, pa.array(others, pa.int64()))))
        """The index in the grid of each entry."""
        self._cells = self.grid.cached((block.body, others), self._encoded)
        self.positions = [position for position, cells in self._cells.items() if cells.null_count < len(self)]
        """The columns in which an entry has a value."""

    def __len__(self) -> int:
        return len(self.indexes)

    def _encoded(self) -> dict[int, pa.DictionaryArray]:
        body = self.block.body
        columns = (self.grid.column(position, body) for position in self.grid.columns)
        entries = (
            each if len(each) == len(self) else each.take(pc.subtract(self.indexes, body.start)) for each in columns
        )
        return dict(zip(self.grid.columns, map_columns(pc.dictionary_encode, entries, len(self)), strict=True))

    def cells(self, position: int) -> pa.DictionaryArray:
        """The entries' cells in one column. They are a dictionary, so that a check sees each distinct one once."""
        return (
            self._cells[position] if position in self._cells else pa.nulls(len(self), pa.string()).dictionary_encode()
        )

    def matching(self, name: str, among: range | None = None) -> pa.Array:
        """For each entry, whether any of its cells matches a pattern, or any of those `among` some positions."""
        columns = [self.cells(at) for at in self.positions if not among or at in among]
        # All columns are searched at once, since a pattern is compiled anew for each search.
        distinct = pa.concat_arrays([pa.nulls(0, pa.string()), *(cells.dictionary for cells in columns)])
        found, ends = matches(pc.utf8_ltrim(distinct, MERGED), name), accumulate(len(c.dictionary) for c in columns)
        masks = ((found[end - len(cells.dictionary) : end], cells) for cells, end in zip(columns, ends, strict=True))
        return any_of((mask.take(cells.indices) for mask, cells in masks if mask.true_count), len(self))

    def in_grid(self, entries: list[int]) -> list[int]:
        """The indexes in the grid of some entries."""
        return list(self.indexes.take(pa.array(entries, pa.int64())).to_pylist())

    def _page_breaks(self) -> Iterator[int]:
        """The rows that repeat the header, and those just above them that repeat the title."""
        block, rows = self.block, self.block.body
        if not block.header or len(block.header.cells) < 2 or self.grid.sheet.is_one_table:
            return
        for header_row in filter(None, map(self.grid.row, block.header.rows)):
            position, title = next(iter(header_row.items()))
            cells = pc.utf8_lower(pc.utf8_ltrim(self.grid.column(position, rows), MERGED + TYPED))
            for index in (rows[each] for each in indexes_of(pc.equal(cells, title.lower()))):
                yield from takewhile(block.repeats_the_top, reversed(range(rows.start, index + 1)[-TITLE_ROWS - 1 :]))

    def _footer(self) -> Iterator[int]:
        """The rows at the end that are notes and no entries, such as the time of a download.

        They must be set off by a gap or a total, start with a text where entries have a number or a date, or be a
        trailer record.
        """
        grid, rows = self.grid, self.block.body
        if len(self.kinds) < 2 or grid.sheet.is_one_table:
            return
        last_rows = reversed(rows[1:][-MOST_DETAIL_ROWS:])
        tail = list(takewhile(lambda index: self._is_total(index) or self._may_be_note(index), last_rows))
        is_set_off = False
        for index in reversed(tail):
            is_misfit = len(grid.row(index)) == 1 and bool(words_over_values(grid.row(index), self.kinds))
            is_set_off |= is_misfit or grid.follows_gap(index) or self._is_total(index) or self._is_trailer(index)
            if is_set_off and not self._is_total(index):
                yield index

    def _is_total(self, index: int) -> bool:
        """Whether a row has a number in a column of numbers, and either the label of a total or nothing else."""
        row = self.grid.row(index)
        has_label = any(map(pattern("total_label").match, row.values()))
        is_amount = [kind_of(cell) is Kind.NUMBER is self.kinds.get(position) for position, cell in row.items()]
        return any(is_amount) and (has_label or all(is_amount))

    def _is_trailer(self, index: int) -> bool:
        """Whether a row is called a trailer, or is a shorter record of another type, such as T after rows of D."""
        grid, label = self.grid, self.grid.label(index)
        entries = self.block.body[: min(SAMPLED_ROWS, index - self.block.body.start)]
        [record_type, *others] = set(map(grid.label, entries))
        is_one_type = len(entries) > 1 and not others
        is_other_type = is_one_type and label != record_type and max(len(label), len(record_type)) < 4
        is_shorter = bool(grid.sheet.delimiter) and grid.row_lengths[index].as_py() <= max(grid.row(entries[0]))
        return bool(pattern("trailer_label").fullmatch(label)) or (is_other_type and is_shorter)

    def _may_be_note(self, index: int) -> bool:
        """Whether a row is one text, a labelled detail or a trailer, or is short and lacks an entry's date or texts."""
        row, label, kinds = self.grid.row(index), self.grid.label(index), self.kinds
        if len(row) == 1:
            return kind_of(label) is Kind.WORD or kind_of(label) is not kinds.get(min(row))
        is_labelled_amount = len(row) == 2 and kind_of(row[max(row)]) is Kind.NUMBER is kinds.get(max(row))
        if is_labelled_amount and list(kinds.values()).count(Kind.WORD) > 3:
            return True
        dates = [row.get(position, "") for position, kind in kinds.items() if kind is Kind.DATE]
        lacks_a_date = bool(dates) and Kind.DATE not in map(kind_of, dates)
        is_short = 2 * len(row) <= len(kinds) + 1
        return label.endswith(":") or self._is_trailer(index) or (lacks_a_date and (is_short or is_detail(row)))
