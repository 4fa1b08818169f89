"""Guesses which row of a sheet is its header, with no column names to go by."""

import re
from collections import Counter
from itertools import islice

from loaders.errors import LoadError
from loaders.files import dates, numbers
from loaders.files.header import SEARCHED_ROWS, untitled
from loaders.files.sheet import Sheet, shown


def column_titles(name: str, sheet: Sheet) -> list[str]:
    """Empty for a sheet that has no header."""
    rows = {number: list(map(shown, cells)) for number, cells in islice(sheet.rows(), SEARCHED_ROWS)}
    filled = {number: count for number, cells in rows.items() if (count := sum(map(bool, cells)))}
    if not filled:
        return []
    usual = max(Counter(filled.values()).items(), key=lambda item: item[::-1])[0]
    wide = [number for number, count in filled.items() if 2 * count >= usual and not rows[number][0].endswith(":")]
    first_data = next((number for number in wide if any(map(_is_a_value, rows[number]))), None)
    if not (above := [number for number in wide if first_data is None or number < first_data]):
        return []

    # Rows of text can be data, so the first that is full enough wins, unless it stands apart as a title does.
    enough = min(usual, max(filled[number] for number in above))
    header, *later = (number for number in above if filled[number] >= enough)
    if header + 1 not in filled and later and later[0] + 1 == first_data:
        header = later[0]

    below = [cells for number, cells in rows.items() if number > header and number in filled]
    titles = [
        title or untitled(position)
        for position, title in enumerate(rows[header])
        if title or 2 * sum(any(cells[position : position + 1]) for cells in below) > len(below)
    ]
    if doubled := [title for title, count in Counter(titles).items() if count > 1]:
        raise LoadError(f"{name} row {header} has the column {doubled[0]!r} twice. Rename one.")
    return titles


def _is_a_value(cell: str) -> bool:
    """A year or a month can head a column."""
    heads_a_column = re.fullmatch(r"(19|20)\d\d(-\d\d-01)?", cell)
    return not heads_a_column and bool(numbers.readings(cell) or dates.readings(cell))
