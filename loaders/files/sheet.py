"""A grid of cells, from a text file or from one sheet of a workbook."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import NamedTuple

# Every cell is text, and may start with one of these marks. XML can hold none of them, so no workbook's text does.
TYPED = "\x01"
"""Marks a cell that a workbook holds as a number or a date, so that its format is ours and not the user's."""
BROKEN = "\x02"
"""Marks a cell that has no usable value. The rest of its text says why."""
MERGED = "\x03"
"""Marks a cell that is merged with the cell above, and has that cell's text."""

Row = tuple[int, list[str]]
"""The row's number as the user sees it, and its cells."""


class Merge(NamedTuple):
    """A range of merged cells, by its row numbers and the position of its leftmost column."""

    first_row: int
    last_row: int
    column: int


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or the whole of a text file."""

    rows: Callable[[], Iterator[Row]]
    """Reads the rows from the top, each time it is called."""
    name: str = ""
    """The sheet's title. A text file has none."""
    hidden: bool = False
    comma_separated: bool = False


def shown(cell: str) -> str:
    """A cell's text without its marks and surrounding spaces."""
    return cell.lstrip(TYPED + BROKEN + MERGED).strip()


def cell_text(value: object) -> str:
    """The text of a cell for a value that a workbook library gives. Numbers and dates are marked as TYPED."""
    match value:
        case None:
            return ""
        case str():
            return value
        case bool():
            return str(value).upper()
        case float():
            # A spreadsheet keeps 15 digits. What lies beyond them is noise from binary fractions.
            return f"{TYPED}{Decimal(f'{value:.15g}'):f}"
        case datetime() if value.time() == time():
            return f"{TYPED}{value.date()}"
    return f"{TYPED}{value}"


def unmerged(rows: Iterable[Row], merges: Iterable[Merge]) -> Iterator[Row]:
    """The rows, with the text of each cell that is merged downwards copied into its other rows, marked as MERGED.

    A row with nothing else in it stays empty.
    """
    # The next merge to start is last in this list.
    upcoming = sorted((merge for merge in merges if merge.last_row > merge.first_row), reverse=True)
    # The last row and the text of each merge that has started, by its column.
    active: dict[int, tuple[int, str]] = {}
    for number, cells in rows:
        if active and any(cells):
            active = {column: (last_row, text) for column, (last_row, text) in active.items() if last_row >= number}
            width = max(active, default=-1) + 1
            cells = cells + [""] * (width - len(cells))
            for column, (_, text) in active.items():
                cells[column] = MERGED + text if text else ""
        while upcoming and upcoming[-1].first_row <= number:
            merge = upcoming.pop()
            if merge.first_row == number and merge.column < len(cells):
                active[merge.column] = merge.last_row, cells[merge.column]
        yield number, cells
