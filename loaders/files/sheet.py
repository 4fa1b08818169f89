"""What every format is read as: sheets, whose cells are text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Context, Decimal
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from loaders.errors import LoadError

# A cell may have these marks. They are taken out of the user's own text, and so is NUL.
TYPED = "\x01"
"""Starts a cell that a workbook holds as a number or a date, so that its format is ours and not the user's."""
BROKEN = "\x02"
"""Starts a cell that has no usable value. The rest of its text is the error that it holds."""
MERGED = "\x03"
"""Starts a cell that is merged with the cell above, and has that cell's text."""
CURRENCY = "\x04"
"""Follows a typed number whose format shows a currency. The rest of the text is that currency."""
MARKS = ("\0", TYPED, BROKEN, MERGED, CURRENCY)

NO_STORED_VALUE = f"{BROKEN}="
"""The text of a formula that was never calculated."""
MOST_UNPACKED_BYTES = 512 * 2**20
"""The size limit of a compressed file's contents, and of the text in a sheet."""
MOST_CELLS = 50_000_000
"""The size limit of a sheet: its rows that hold a value, times its columns that do."""


class Content(NamedTuple):
    """What a sheet holds. Rows count from 1, and positions in a row from 0."""

    cells: pa.Table
    """The row, the position and the text of each filled cell. Of two in one place, the later counts."""
    merges: Mapping[int, dict[int, int]] = {}
    """The last row of each range of merged cells, by its leftmost position and its first row."""
    lines: Sequence[pa.Array] = ()
    """For the rows of a text file: the line on which each starts, and how many cells it has, with the empty ones."""


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or the whole of any other file."""

    read: Callable[[], Content]
    name: str = ""
    """The sheet's title. Only a workbook has any."""
    hidden: bool = False
    delimiter: str = ""
    """What parts the cells of a text file."""
    is_one_table: bool = False
    """Whether the format guarantees that the first row is the header and all others are data."""


def without_marks(text: str) -> str:
    for mark in filter(text.__contains__, MARKS):
        text = text.replace(mark, "")
    return text


def may_have(texts: pa.Array, clue: str | bytes) -> bool:
    """False if none of the texts has the clue. To search all their bytes at once is far quicker than one by one."""
    wanted, content = clue.encode() if isinstance(clue, str) else clue, bytes(texts.buffers()[2] or b"")
    # One byte is found twenty times as fast as several.
    return wanted[:1] in content and wanted in content


def values_in(cells: pa.Array) -> pa.Array:
    """A column's cells with no mark but TYPED. A broken one is NULL."""
    if not any(may_have(cells, mark) for mark in (BROKEN, MERGED, CURRENCY)):
        return cells
    cells = pc.list_element(pc.split_pattern(pc.utf8_ltrim(cells, MERGED), CURRENCY), 0)
    return pc.if_else(pc.starts_with(cells, BROKEN), None, cells)


def check_size(characters: int = 0, cells: int = 0, most_cells: int = MOST_CELLS) -> None:
    """Refuses a sheet that is over a limit. A few bytes of a file can ask for millions of cells."""
    if cells > most_cells:
        raise LoadError("too_many_cells", limit=most_cells)
    if characters > MOST_UNPACKED_BYTES:
        raise LoadError("too_much_text", megabytes=MOST_UNPACKED_BYTES // 2**20)


def repeated(texts: pa.Array, indexes: pa.Array) -> pa.Array:
    """The texts at those indexes, within the limit on a sheet."""
    check_size(pc.sum(pc.binary_length(texts).take(indexes), min_count=0).as_py())
    return texts.take(indexes)


def stored_number(text: str) -> Decimal:
    """A number as XML stores it. A long fraction is cut to the 15 digits that a spreadsheet keeps."""
    number = Decimal(text)
    if abs(number.adjusted()) > 308:
        raise ValueError("no spreadsheet holds such a number")
    is_noisy = int(number.as_tuple().exponent) < -8  # Nobody types more places, but binary fractions have them.
    return number.normalize(Context(prec=15 if is_noisy else 38))


def cell_text(value: object, currency: str | None = None) -> str:
    """The text of a cell for a value that a library gives. Numbers, dates and durations are marked as TYPED."""
    match value:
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
