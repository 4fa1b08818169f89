"""A grid of cells, from a text file or from one sheet of a workbook."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal

# The first character of a cell that a workbook holds as a number or a date, so that its spelling is ours,
# and of a cell that has no usable value. XML can hold neither character.
TYPED, BROKEN = "\x01", "\x02"

Row = tuple[int, list[str]]
"""The row's number as the user sees it, and its cells."""


@dataclass(frozen=True)
class Sheet:
    rows: Callable[[], Iterator[Row]]
    name: str = ""
    hidden: bool = False
    comma_separated: bool = False


def shown(cell: str) -> str:
    return cell.lstrip(TYPED + BROKEN).strip()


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
