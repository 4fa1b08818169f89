"""What every format is read as: sheets, whose cells are text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Context, Decimal
from typing import NamedTuple

# A cell may have these marks. XML can hold none of them, and `without_marks` takes them out of any other text.
TYPED = "\x01"
"""Starts a cell that a workbook holds as a number or a date, so that its format is ours and not the user's."""
BROKEN = "\x02"
"""Starts a cell that has no usable value. The rest of its text is the error that it holds."""
MERGED = "\x03"
"""Starts a cell that is merged with the cell above, and has that cell's text."""
CURRENCY = "\x04"
"""Follows a typed number whose format shows a currency. The rest of the text is that currency."""

NO_STORED_VALUE = f"{BROKEN}="
"""The text of a formula that was never calculated."""
MOST_UNPACKED_BYTES = 512 * 2**20
"""The size limit of a compressed file's contents, and of the text in a sheet."""
MOST_TYPED_PLACES = 8
"""More decimal places than this are taken for the noise of binary fractions."""

Row = tuple[int, list[str]]
"""The row's number as the user sees it, and its cells. One empty row may stand for several."""


class Merge(NamedTuple):
    """A range of merged cells, by its row numbers and the position of its leftmost column."""

    first_row: int
    last_row: int
    column: int


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or the whole of any other file."""

    rows: Callable[[], Iterator[Row]]
    """Reads the rows from the top, each time it is called."""
    name: str = ""
    """The sheet's title. Only a workbook has any."""
    hidden: bool = False
    delimiter: str = ""
    """What parts the cells of a text file."""
    is_one_table: bool = False
    """Whether the format guarantees that the first row is the header and all others are data."""


def without_marks(text: str) -> str:
    """A user's text without NUL and the control characters that serve as marks."""
    return re.sub("[\0-\x04]", "", text)


def error_text(code: object) -> str:
    """The text of a cell that holds an error such as #DIV/0!."""
    return f"{BROKEN}{code}"


def stored_number(text: str) -> Decimal:
    """A number as XML stores it. A long fraction is cut to the 15 digits that a spreadsheet keeps."""
    number = Decimal(text)
    if abs(number.adjusted()) > 308:
        raise ValueError("no spreadsheet holds such a number")
    is_noisy = int(number.as_tuple().exponent) < -MOST_TYPED_PLACES
    return number.normalize(Context(prec=15 if is_noisy else 38))


def cell_text(value: object, currency: str | None = None) -> str:
    """The text of a cell for a value that a library gives. Numbers, dates and durations are marked as TYPED."""
    match value:
        case None:
            return ""
        case str():
            return value
        case bool():
            return str(value).upper()
        case int() | float() | Decimal():
            # A spreadsheet keeps 15 digits. What lies beyond them is noise from binary fractions.
            number = Decimal(f"{value:.15g}" if isinstance(value, float) else value)
            return f"{TYPED}{number:f}{CURRENCY + currency if currency else ''}"
        case datetime() if value.time() == time():
            return f"{TYPED}{value.date()}"
        case timedelta():
            minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
            return f"{TYPED}{'-' if value < timedelta() else ''}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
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
                active[merge.column] = merge.last_row, cells[merge.column].strip()
        yield number, cells
