"""Guesses which row of a sheet is its header, with no column names to go by."""

import re
from collections import Counter
from itertools import islice

from loaders.errors import LoadError
from loaders.files import dates, numbers
from loaders.files.header import SEARCHED_ROWS, untitled
from loaders.files.sheet import Sheet, shown


def column_titles(file_name: str, sheet: Sheet) -> list[str]:
    """The titles in a sheet's header row, or an empty list if it has no header."""
    rows = {number: list(map(shown, cells)) for number, cells in islice(sheet.rows(), SEARCHED_ROWS)}
    header = _header_row(rows)
    if header is None:
        return []

    body = [cells for number, cells in rows.items() if number > header and any(cells)]

    def is_mostly_filled(position: int) -> bool:
        return 2 * sum(position < len(cells) and bool(cells[position]) for cells in body) > len(body)

    titles = [
        title or untitled(position)
        for position, title in enumerate(rows[header])
        if title or is_mostly_filled(position)
    ]
    if duplicates := [title for title, count in Counter(titles).items() if count > 1]:
        raise LoadError(f"{file_name} row {header} has the column {duplicates[0]!r} twice. Rename one.")
    return titles


def _header_row(rows: dict[int, list[str]]) -> int | None:
    """The number of the likeliest header: a well-filled row above the first that has a number or a date."""
    # The width of a row is its number of filled cells. Blank rows are left out.
    widths = {number: width for number, cells in rows.items() if (width := sum(map(bool, cells)))}
    if not widths:
        return None
    frequency = Counter(widths.values())
    usual_width = max(frequency, key=lambda width: (frequency[width], width))
    # A narrow row, or one that starts with a label such as "Period:", is not part of the table.
    table_rows = [
        number for number, width in widths.items() if 2 * width >= usual_width and not rows[number][0].endswith(":")
    ]
    first_data_row = next((number for number in table_rows if any(map(_is_a_value, rows[number]))), None)
    candidates = [number for number in table_rows if first_data_row is None or number < first_data_row]
    if not candidates:
        return None

    # The first candidate that is wide enough wins, since the rows of text after it can be data.
    min_width = min(usual_width, max(widths[number] for number in candidates))
    first, *later = (number for number in candidates if widths[number] >= min_width)
    # But it is the sheet's title if a blank row follows it, and the next candidate is right above the data.
    is_sheet_title = first + 1 not in widths and later and later[0] + 1 == first_data_row
    return later[0] if is_sheet_title else first


def _is_a_value(cell: str) -> bool:
    """Whether a cell is a number or a date. A year or a month does not count, since it can head a column."""
    is_year_or_month = re.fullmatch(r"(19|20)\d\d(-\d\d-01)?", cell)
    return not is_year_or_month and bool(numbers.readings(cell) or dates.readings(cell))
