"""Cuts a sheet into blocks. Every row belongs to one block, as part of its title, header, body or footer."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from loaders.catalog import plain
from loaders.files.grid import Cells, Grid
from loaders.files.layout import periods
from loaders.files.layout.header import SEARCHED_ROWS, TITLE_ROWS, Header, is_detail
from loaders.files.layout.header_guess import guess_header, has_usual_title, header_at, may_be_header, words_over_values
from loaders.files.layout.kinds import Kind, Kinds, column_kinds, kind_of, kinds_below, sample, value_positions
from loaders.files.values.vocabulary import pattern

MOST_DETAIL_ROWS = 30
"""How many rows the details above a table, or the footer below it, may have."""


@dataclass(frozen=True)
class Block:
    """A table on a sheet. Rows in which no table was found are a block too, with no header."""

    grid: Grid
    rows: range
    header: Header | None

    @property
    def title(self) -> range:
        """The rows above the header, such as a title or an account's details."""
        return range(self.rows.start, self.header.rows.start if self.header else self.rows.start)

    @property
    def body(self) -> range:
        """The rows under the header, with any totals and footer."""
        return range(self.header.rows.stop if self.header else self.rows.start, self.rows.stop)

    @property
    def heading(self) -> str | None:
        """The nearest row of the title that has one cell."""
        for index in reversed(self.title[-TITLE_ROWS:]):
            if len(self.grid.row(index)) > 1:
                break
            if not pattern("page_number").fullmatch(self.grid.label(index)):
                return self.grid.label(index)
        return None

    @property
    def label(self) -> str:
        """The first cell that is not part of the title."""
        return self.grid.label(self.title.stop)

    def repeats_the_top(self, index: int) -> bool:
        """Whether a row is a row of the title or the header again, or a page number, as at a page break."""
        return _comparable(self.grid.row(index)) in self._top_rows

    @cached_property
    def _top_rows(self) -> list[list[str]]:
        # A title that is not yet part of the block counts too.
        just_above = map(self.grid.row, range(self.rows.start)[-TITLE_ROWS:] if not self.title else ())
        own_rows = map(self.grid.row, range(self.rows.start, self.body.start))
        return [[], *(_comparable(row) for row in just_above if len(row) == 1), *map(_comparable, own_rows)]


def find_blocks(grid: Grid, known: list[Header]) -> list[Block]:
    """The blocks of a sheet, from the top. `known` are the headers that were found by their titles."""
    known = sorted({header.rows.start: header for header in known}.values(), key=lambda header: header.rows.start)
    blocks: list[Block] = []
    start = 0
    for header, following in pairwise([None, *known, None]):
        first = header.rows.stop if header else 0
        stop = _title_start(grid, range(first, following.rows.start)) if following else len(grid)
        if header:
            blocks.append(_down_to_next_table(Block(grid, range(start, stop), header)))
            start = blocks[-1].rows.stop
        while start < stop:
            rows = range(start, stop)
            blocks.append(_down_to_next_table(Block(grid, rows, guess_header(grid, rows))))
            start = blocks[-1].rows.stop
    return _with_details_as_titles(blocks, known)


def _down_to_next_table(block: Block) -> Block:
    """The block, cut off where the next table's title or header starts."""
    grid, body = block.grid, block.body
    if not block.header or grid.sheet.is_one_table:
        return block
    near_gaps = (index for gap in grid.gaps_in(body) for index in range(gap, min(gap + TITLE_ROWS, body.stop)))
    for index in sorted({*body[1:SEARCHED_ROWS], *near_gaps} - {body.start}):
        if len(grid.row(index)) > 1 and may_be_header(grid, index):
            start = _title_start(grid, range(body.start + 1, header_at(grid, index, body[1:]).rows.start))
            if _starts_a_table(block, block.header, range(start, index + 1)):
                return replace(block, rows=range(block.rows.start, start))
    return block


def _title_start(grid: Grid, rows: range) -> int:
    """Where the title starts of a header that follows these rows: at a gap, with only rows of one cell after it."""
    start = max(rows.stop, rows.start)
    for index in reversed(rows[-TITLE_ROWS:]):
        is_amount = kind_of(grid.label(index)) is Kind.NUMBER and not pattern("year").fullmatch(grid.label(index))
        if is_amount or len(grid.row(index)) > 1:
            break
        if grid.follows_gap(index):
            start = index
    return start


def _starts_a_table(block: Block, header: Header, rows: range) -> bool:
    """Whether the last of these rows is the header of another table than the block's. Those before it are its title."""
    grid, index = block.grid, rows[-1]
    row = grid.row(index)
    if block.repeats_the_top(index):
        # The same header starts another table only under another title, as Actual is to Budget.
        return not all(map(block.repeats_the_top, rows))

    above, below = column_kinds(grid, range(block.body.start, rows.start)), kinds_below(grid, index)
    own = header_at(grid, index, block.body)
    entries = (other for other in map(grid.row, sample(grid, range(own.rows.stop, len(grid)))) if other != row)
    shared = (cell for other in entries for _, cell in other.items() & row.items())
    # A word that an entry below has in the same column, such as "on request" or a supplier, is no title.
    if Kind.WORD in map(kind_of, shared):
        return False
    titles = words_over_values(row, above) | words_over_values(row, below)
    # Nor is a lone word that lacks the capital of the title above it.
    has_slip = any(not cell[0].isupper() and header.cells.get(at, "")[:1].isupper() for at, cell in titles.items())
    if len(titles) == 1 and has_slip and not has_usual_title(titles):
        titles = {}
    new_columns = (row.keys() & below.keys()) - above.keys() - header.cells.keys()
    if not below or 2 * len(value_positions(below) & row.keys()) < len(value_positions(below)):
        return False
    if grid.follows_gap(rows.start) or _looks_like_details(replace(block, rows=range(block.rows.start, rows.start))):
        has_years = periods.runs_across(row) and any(map(pattern("year").fullmatch, row.values()))
        return bool(titles) or len(new_columns) > 1 or has_years or (len(header.cells) == 1 and bool(new_columns))
    # With no gap, it could be a row with slips in it. The rows below must then differ from those above.
    kinds_change = any(above[position] is not below[position] for position in above.keys() & below.keys())
    return (len(titles) > 1 and kinds_change) or (bool(titles) and len(new_columns) > 1)


def _comparable(row: Cells) -> list[str]:
    """A row's cells without what may differ from page to page."""
    return list(filter(None, (plain(pattern("page_number").sub("", cell)) for cell in row.values())))


def _looks_like_details(block: Block) -> bool:
    """Whether a block is a few labelled facts, such as an account's number and balance."""
    if len(block.rows) > MOST_DETAIL_ROWS:
        return False
    grid = block.grid
    rows = [index for index in block.body if len(grid.row(index)) > 1]
    if not rows:
        return True
    has_balance = any(pattern("balance_label").match(grid.label(index)) for index in rows)
    if not has_balance and _has_usual_header(block) and not grid.label(block.body.start).endswith(":"):
        return False
    return 2 * sum(is_detail(grid.row(index)) for index in rows) > len(rows)


def _has_usual_header(block: Block) -> bool:
    """Whether a block has a title such as Price over a column of values."""
    titles = words_over_values(block.header.cells, column_kinds(block.grid, block.body)) if block.header else {}
    return has_usual_title(titles)


def _with_details_as_titles(blocks: list[Block], known: list[Header]) -> list[Block]:
    """Makes the details that stand above a table part of its title. Details below the last table have no header."""
    joined: list[Block] = []
    for block in reversed(blocks):
        below = joined[-1] if joined else None
        if block.header in known or len(blocks) == 1:
            joined.append(block)
        elif below and below.header and _is_title_of(block, below):
            joined[-1] = replace(below, rows=range(block.rows.start, below.rows.stop))
        else:
            is_footer = block is not blocks[0] and _looks_like_details(block)
            joined.append(replace(block, header=None) if is_footer else block)
    return joined[::-1]


def _is_title_of(block: Block, table: Block) -> bool:
    """Whether a block above a table is about that table, and neither a table itself nor stray rows of one."""
    grid = block.grid
    if len(block.rows) > MOST_DETAIL_ROWS:
        return False
    if not block.header or _looks_like_details(block):
        return True
    # Rows of a label and a value are details, unless there are several with only numbers or only dates.
    rows = [grid.row(index) for index in block.body]
    if max(map(len, rows)) > 2 or _has_usual_header(block):
        return False
    is_narrower = len(table.header.cells if table.header else ()) > 2
    kinds = {kind_of(row[max(row)]) for row in rows if row}
    return len(rows) < 2 or (is_narrower and kinds not in ({Kind.NUMBER}, {Kind.DATE}))


def is_title_row(row: Cells, kinds: Kinds) -> bool:
    """Whether a row above a table with those kinds of column may be left out with no problem.

    It must have no amount, or only labels that each have one value. `Chair, 9` above `Item, Price` is a stray entry.
    """
    cells, has_price = list(row.values()), pattern("price_in_text").search
    amounts = sum((kind_of(cell) is Kind.NUMBER and ":" not in cell) or bool(has_price(cell)) for cell in cells)
    if not amounts or len(cells) == 1 or (amounts == 1 and is_detail(row)):
        return True
    is_like_an_entry = 2 * len(row) > len(kinds) and all(kinds.get(at) is kind_of(cell) for at, cell in row.items())
    labels = (kind_of(cell) is Kind.WORD and not has_price(cell) for cell in cells[::2])
    return len(cells) % 2 == 0 and all(labels) and not is_like_an_entry
