"""A table's header, and how it is matched with the columns of the source YAML."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from unicodedata import normalize

import pyarrow as pa
import pyarrow.compute as pc
from more_itertools import map_reduce

from loaders.catalog import Column, Table, plain
from loaders.files.grid import Cells, Grid
from loaders.files.layout import periods
from loaders.files.sheet import BROKEN
from loaders.files.values.vocabulary import pattern

SEARCHED_ROWS = 100
"""How far down a sheet a header may be, unless it spells a title just as the YAML does."""
TITLE_ROWS = 4
"""How far above its header a table's title may be."""
UNTITLED = re.compile(r"\(column (\d+)\)")
"""Matches the title that a column with none is given."""


@dataclass(frozen=True)
class Header:
    """The rows that name a table's columns: one, two, or for a table with no header none."""

    rows: range
    cells: Cells
    """The text over each column."""

    @staticmethod
    def of_row(grid: Grid, index: int) -> "Header":
        cells = {position: cell for position, cell in grid.row(index).items() if not cell.startswith(BROKEN)}
        return Header(range(index, index + 1), cells)

    @staticmethod
    def of_two_rows(grid: Grid, index: int) -> "Header":
        """The header of this row and the next. An upper cell holds for the lower ones as far as the next upper cell."""
        upper, lower = Header.of_row(grid, index).cells, Header.of_row(grid, index + 1).cells
        cells, group = {}, ""
        for position in range(max(upper | lower, default=0) + 1):
            above, below = upper.get(position, ""), lower.get(position, "")
            if below in ("", above):
                title, group = above, ""
            else:
                group = above or group
                title = f"{group} {below}".strip()
            if title:
                cells[position] = title
        return Header(range(index, index + 2), cells)

    @cached_property
    def titles(self) -> Cells:
        """The cells, with a number on any that repeats one to its left: Address, Address (2)."""
        seen: Counter[str] = Counter()
        titles = {}
        for position, cell in self.cells.items():
            seen[cell] += 1
            titles[position] = cell if seen[cell] == 1 else f"{cell} ({seen[cell]})"
        return titles

    def title(self, position: int) -> str:
        return self.titles.get(position) or f"(column {position + 1})"

    def title_for(self, column: Column) -> str:
        """The first of a column's titles that the header has, or else the first of all."""
        return next(filter(self.positions_of, column.source_names), column.source_name)

    def positions_of(self, wanted: str) -> list[int]:
        """The columns with that title, or else those that have it but for case and punctuation."""
        alike = self._by_plain_title.get(_plain_title(wanted), [])
        exact = [position for position in alike if self.titles[position] == wanted]
        if not exact and (number := UNTITLED.fullmatch(wanted)):
            return [] if int(number[1]) - 1 in self.titles else [int(number[1]) - 1]
        return exact or alike

    @cached_property
    def _by_plain_title(self) -> dict[str, list[int]]:
        return map_reduce(self.titles, lambda position: _plain_title(self.titles[position]))


def is_detail(row: Cells) -> bool:
    """Whether a row is like `Account, 12345` or `Period:, March`."""
    label = next(iter(row.values()), "")
    return label.endswith(":") or (len(row) <= 3 and bool(pattern("detail_label").match(label)))


@lru_cache(10_000)
def _plain_title(title: str) -> str:
    """A title without what varies between files: case, punctuation, quotes, and the encoding of accents and breaks."""
    return plain(re.sub('_x000D_|^=(?=")|["\'\u2019]', "", normalize("NFC", title)))


@dataclass(frozen=True)
class Match:
    """Where a header has the columns of a table."""

    header: Header
    table: Table

    @cached_property
    def positions(self) -> dict[str, int]:
        """The position of each column that the header has, by our name for the column."""
        found = {each.name: self.header.positions_of(self.header.title_for(each)) for each in self.table.read_columns}
        return {name: positions[0] for name, positions in found.items() if positions}

    @cached_property
    def periods(self) -> dict[int, periods.Period]:
        """The columns that a long table turns into rows, by position."""
        if not self.table.is_long:
            return {}
        taken = {*self.positions.values(), *self.left_out}
        return periods.shortest_periods({at: cell for at, cell in self.header.cells.items() if at not in taken})

    @cached_property
    def left_out(self) -> set[int]:
        """The positions of the columns that the YAML leaves out."""
        return {position for title in self.table.leave_out.columns for position in self.header.positions_of(title)}

    @property
    def missing(self) -> list[Column]:
        """The required columns that the header lacks."""
        required = (column for column in self.table.read_columns if not column.optional)
        return [column for column in required if column.name not in self.positions]

    @property
    def named_count(self) -> int:
        """How many of the table's columns the header names. All periods count as one."""
        return len(self.header.titles.keys() & self.positions.values()) + bool(self.periods)

    @cached_property
    def other_positions(self) -> set[int]:
        """The titled columns of which the YAML knows nothing."""
        return self.header.titles.keys() - {*self.positions.values(), *self.periods, *self.left_out}

    @property
    def is_complete(self) -> bool:
        if self.missing or (self.table.is_long and not self.periods):
            return False
        # Numbers can be periods, but with no title beside them any row of amounts would pass for the header.
        if self.named_count == 1 and self.periods and all(self.header.cells[at].isdigit() for at in self.periods):
            return periods.runs_across(self.header.cells)
        return self.named_count > 0 or not self.header.rows


def best_match(grid: Grid, table: Table) -> Match:
    """The header that names the most of a table's columns, and has the fewest others. Among equals the first wins."""
    # Most files start with just the table's titles.
    top = Match(Header.of_row(grid, 0) if len(grid) and not table.title else Header(range(1), {}), table)
    is_exact = top.named_count == len(table.read_columns) and not top.other_positions and not table.is_long
    if is_exact or grid.sheet.is_one_table:
        return top
    rows = [at for at in _candidate_rows(grid, table) if not table.title or _stands_under(grid, at, table.title)]
    headers = [Header.of_row(grid, index) for index in rows]
    headers += (Header.of_two_rows(grid, index) for index in rows if index + 1 < len(grid))
    matches = (Match(header, table) for header in headers)
    return max((match for match in matches if match.named_count), key=_rank, default=top)


def _rank(match: Match) -> tuple[int, ...]:
    # Months with the years above them beat the row of months alone.
    have_years = any(period.start and period.length < periods.Length.YEAR for period in match.periods.values())
    return match.is_complete, match.named_count, len(match.periods), have_years, -len(match.other_positions)


def _candidate_rows(grid: Grid, table: Table) -> list[int]:
    """The top rows, and further down those at or above a cell that is one of the table's titles."""
    rows = set(range(min(SEARCHED_ROWS, len(grid))))
    titles = pa.array([title for column in table.read_columns for title in column.source_names], pa.string())
    for cells in grid.columns.values():
        for index in pc.indices_nonzero(pc.is_in(cells, titles))[:SEARCHED_ROWS].to_pylist():
            rows |= {max(index - 1, 0), index}
    return sorted(rows)


def _stands_under(grid: Grid, index: int, title: str) -> bool:
    """Whether the title is above the row, with no row of a table between them."""
    for above in reversed(range(max(index - TITLE_ROWS, 0), index)):
        if plain(grid.label(above)) == plain(title):
            return True
        if len(grid.row(above)) > 1:
            break
    return False
