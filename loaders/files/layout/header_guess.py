"""Guesses which rows of a sheet are a header, with no column names to go by."""

import re
from itertools import pairwise

from loaders.files.grid import Cells, Grid
from loaders.files.layout import periods
from loaders.files.layout.header import SEARCHED_ROWS, Header, is_detail
from loaders.files.layout.kinds import Kind, Kinds, column_kinds, kind_of, kinds_below, value_positions
from loaders.files.values.vocabulary import has_word, names_a_date, pattern


def guess_header(grid: Grid, rows: range) -> Header | None:
    """The header of the first table in these rows, or None if they have none."""
    if grid.sheet.is_one_table:
        return Header.of_row(grid, 0) if rows else None
    best = None
    for index in rows[:SEARCHED_ROWS]:
        if best is not None and grid.follows_gap(index) and _is_table_of_words(grid, range(best, index)):
            break
        if may_be_header(grid, index):
            if best is None or _is_likelier(grid, index, best):
                best = index
        elif best is not None and _stands_over(grid.row(best), grid.row(index)):
            break
        elif _starts_dated_rows(grid, range(index, rows.stop)):
            return Header(range(index, index), {})
    if best is None:
        return None
    header = header_at(grid, best, rows)
    used = column_kinds(grid, range(header.rows.stop, rows.stop)).keys()
    return header if 2 * len(used & header.cells.keys()) >= len(used) else None


def may_be_header(grid: Grid, index: int) -> bool:
    """Whether a row has only words, or only such numbers and dates as can head a column."""
    row = grid.row(index)
    values = {position: cell for position, cell in row.items() if kind_of(cell) is not Kind.WORD}
    if not values:
        return True
    is_series = _is_series(row, values, has_empty_corner=min(row) > min(grid.columns))
    if not is_series and 2 * len(values) >= len(row):
        return False
    below = kinds_below(grid, index)
    if any(kind_of(cell) is Kind.DATE is below.get(position) for position, cell in values.items()):
        return False
    if is_series:
        return Kind.NUMBER in map(below.get, values)
    return len(words_over_values(row, below)) > len(values)


def _is_series(row: Cells, values: Cells, *, has_empty_corner: bool) -> bool:
    """Whether the values are dates, years in a row, 1, 2, 3, or rising whole numbers after a title such as Model."""
    label = "" if min(row) in values else row[min(row)]
    if all(kind_of(cell) is Kind.DATE for cell in values.values()):
        return len(values) > 1 or not names_a_date(label)
    if not all(re.fullmatch(r"[0-9]{1,6}", cell) for cell in values.values()):
        return all(map(pattern("dotted_month").fullmatch, values.values()))
    steps = {int(later) - int(earlier) for earlier, later in pairwise(values.values())}
    if all(map(pattern("year").fullmatch, values.values())):
        return steps <= {1} or steps == {-1}
    counts_up = len(values) > 2 and steps == {1} and int(next(iter(values.values()))) == 1
    are_adjacent = max(values) - min(values) < len(values)
    are_rising = are_adjacent and min(steps, default=0) > 0
    return counts_up or (are_rising and (_is_usual_label(label) if label else has_empty_corner))


def words_over_values(row: Cells, kinds: Kinds) -> Cells:
    """The cells of a row that cannot be data: words in columns of numbers or dates, and dates in columns of numbers."""
    unlike = {Kind.NUMBER: (Kind.WORD, Kind.DATE), Kind.DATE: (Kind.WORD,)}
    return {at: cell for at, cell in row.items() if at in kinds and kind_of(cell) in unlike.get(kinds[at], ())}


def _is_likelier(grid: Grid, later: int, earlier: int) -> bool:
    """Whether a row is a likelier header than one above it. In doubt the upper wins, since then no row is left out."""
    row, upper, below = grid.row(later), grid.row(earlier), kinds_below(grid, later)
    titles, upper_titles = words_over_values(row, below), words_over_values(upper, below)
    is_wider, is_set_off = len(row) > len(upper), bool(grid.gaps_in(range(earlier + 1, later + 1)))
    if grid.label(earlier).endswith(":") and len(row) >= len(upper):
        return True
    if has_usual_title(upper_titles) and not has_usual_title(titles) and not is_wider:
        return False
    if is_set_off and _is_usual_label(grid.label(later)) and not _is_usual_label(grid.label(earlier)):
        return True
    if titles:
        return is_wider or is_set_off or len(titles) > 1 or has_usual_title(titles) or is_detail(upper)
    if upper_titles and value_positions(below) - row.keys():
        return False
    return 2 * len(upper) <= len(row) or (is_wider and (is_set_off or is_detail(upper)))


def _is_usual_label(label: str) -> bool:
    return bool(pattern("label").fullmatch(label.casefold()))


def has_usual_title(cells: Cells) -> bool:
    """Whether a cell is like Price, Quantity or Date."""
    return any(has_word(cell, "amount", "count", "date") for cell in cells.values())


def _is_table_of_words(grid: Grid, rows: range) -> bool:
    return len(rows) > 2 and all(len(row) > 1 and not is_detail(row) for row in map(grid.row, rows))


def _stands_over(header: Cells, row: Cells) -> bool:
    """Whether a header has titles for at least half of a row's values."""
    values = {position for position, cell in row.items() if kind_of(cell) is not Kind.WORD}
    return 2 * len(values & header.keys()) >= len(values) and 2 * len(header) >= len(row)


def _starts_dated_rows(grid: Grid, rows: range) -> bool:
    """Whether these rows start with entries that have a date and an amount, as in a statement with no header."""
    if len(rows) < 2 or len(grid.row(rows[0])) < 3 or is_detail(grid.row(rows[0])):
        return False
    first, second = ({at: kind_of(cell) for at, cell in grid.row(index).items()} for index in rows[:2])
    have_dates = any(kind is Kind.DATE is second.get(position) for position, kind in first.items())
    return have_dates and Kind.NUMBER in first.values() and Kind.NUMBER in second.values()


def header_at(grid: Grid, index: int, rows: range) -> Header:
    """The header at this row, with the row above or below it if the two only make sense together."""
    for upper in (index - 1, index):
        if upper in rows and upper + 1 in rows and _are_one_header(grid, upper):
            return Header.of_two_rows(grid, upper)
    return Header.of_row(grid, index)


def _are_one_header(grid: Grid, index: int) -> bool:
    """Whether this row tells apart titles that the next repeats, has those that it lacks, or has their years."""
    upper, lower, below = grid.row(index), grid.row(index + 1), kinds_below(grid, index + 1)
    if grid.follows_gap(index + 1) or not may_be_header(grid, index + 1) or not words_over_values(lower, below):
        return False
    values = [cell for cell in upper.values() if kind_of(cell) is not Kind.WORD]
    # A number such as 19 is a week only among others. Alone it is an entry's quantity.
    has_quantity = any(len(cell) < 3 and cell.isdigit() for cell in values) and not periods.runs_across(upper)
    if has_quantity or not all(map(periods.period_of, values)):
        return False
    joined = Header.of_two_rows(grid, index).cells
    if periods.runs_across(lower):
        alone, together = periods.shortest_periods(lower), periods.shortest_periods(joined)
        if alone.keys() == together.keys():
            return len(upper) > 1 or any(period.start for period in together.values())
        if len(set(lower.values())) == len(lower):
            return False
    tells_apart = len(set(lower.values())) < len(lower) and len(set(joined.values())) == len(joined)
    fills_in = any(lower.get(position) in (None, upper[position]) for position in upper.keys() & below.keys())
    return len(upper) > 1 and (tells_apart or fills_in) and not grid.label(index).endswith(":")
