"""A grid of cells, from a text file or from one sheet of a workbook."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import NamedTuple

# The first character of a cell that a workbook holds as a number or a date, so that its spelling is ours; of one that
# has no usable value; and of one that is merged with the cell above. XML can hold none of them.
TYPED, BROKEN, MERGED = "\x01", "\x02", "\x03"

Row = tuple[int, list[str]]
"""The row's number as the user sees it, and its cells."""


class Merge(NamedTuple):
    first_row: int
    last_row: int
    place: int


@dataclass(frozen=True)
class Sheet:
    rows: Callable[[], Iterator[Row]]
    name: str = ""
    hidden: bool = False
    comma_separated: bool = False


def shown(cell: str) -> str:
    return cell.lstrip(TYPED + BROKEN + MERGED).strip()


def cell_text(value: object) -> str:
    """A workbook's value as a cell."""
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
    """A cell that is merged downwards holds for each of its rows that has anything else in it."""
    ahead = sorted((merge for merge in merges if merge.last_row > merge.first_row), reverse=True)
    open_cells: dict[int, tuple[int, str]] = {}
    for number, cells in rows:
        if open_cells and any(cells):
            open_cells = {place: each for place, each in open_cells.items() if each[0] >= number}
            cells = cells + [""] * (max(open_cells, default=-1) + 1 - len(cells))
            for place, (_, cell) in open_cells.items():
                cells[place] = cell and MERGED + cell
        while ahead and (merge := ahead[-1]).first_row <= number:
            if ahead.pop().first_row == number and merge.place < len(cells):
                open_cells[merge.place] = merge.last_row, cells[merge.place]
        yield number, cells
