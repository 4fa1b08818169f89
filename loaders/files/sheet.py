"""A grid of cells, from a text file or from one sheet of a workbook."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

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
