"""Turns a table that has a column for each period into one that has a row for each."""

import re
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Column
from loaders.column_types import ISO_DATETIME
from loaders.files.grid import Grid, any_of
from loaders.files.layout import periods
from loaders.files.layout.header import Match
from loaders.files.totals.amounts import ZERO, Amounts
from loaders.files.values.inference import DATE_TYPE
from loaders.files.values.spelling import CellParser, ColumnCells
from loaders.files.values.vocabulary import pattern
from loaders.landing.extract import FAULT, PLACE
from loaders.options import FileOptions


def total_columns(match: Match) -> list[int]:
    """The columns of a long table's sheet that add up its periods: Total, or a quarter or a year among its months."""
    if not match.periods or not match.table.totals:
        return []
    starts = [period.start for period in match.periods.values() if period.start]

    def is_total(position: int) -> bool:
        title = match.header.cells[position]
        if period := periods.period_of(title):
            # Last year's column beside this year's months is there to compare with.
            return not (period.start and starts) or any(start.year == period.start.year for start in starts)
        is_year_total = position > min(match.periods) and pattern("year_total").fullmatch(title)
        return bool(is_year_total or pattern("total_label").match(title))

    # Past Overtime, a Total pay is not that of the hours of each week.
    others = [at for at in match.other_positions if at > max(match.periods) and not is_total(at)]
    totals = ((at, match.header.cells[at]) for at in sorted(filter(is_total, match.other_positions)))
    return [at for at, title in totals if at <= min(others, default=at) or pattern("bare_total_label").match(title)]


def wrong_totals(position: int, total: Amounts, columns: dict[int, Amounts]) -> list[tuple[int, Decimal, Decimal]]:
    """The rows in which a column of totals is not the sum of its periods, with its amount and that sum.

    Its periods are all of them, or those next to it. They are taken to be the ones that suit the most rows.
    """
    left = [column for at, column in columns.items() if at < position]
    right = [column for at, column in columns.items() if at > position]
    beside = [side for count in (12, 6, 3, len(left)) for side in (left[-count:], right[:count]) if side]

    def wrong_rows(chosen: list[Amounts]) -> list[tuple[int, Decimal, Decimal]]:
        sums = (sum(amounts, ZERO) for amounts in zip(*chosen, strict=True))
        return [
            (row, amount, actual)
            for row, (amount, actual) in enumerate(zip(total, sums, strict=True))
            if not total.is_sum(amount, actual, len(chosen)) and total[row] is not None
        ]

    against_all = wrong_rows(left + right)
    return against_all and min([against_all, *map(wrong_rows, beside)], key=len)


def unpivoted(
    labels: pa.Table, values: dict[int, pa.Table], match: Match, grid: Grid, options: FileOptions
) -> pa.Table:
    """A row for each filled cell of a period. A row with no such cell lands once, with no period.

    `values` has the cells of each period by its position, with their faults, in the same rows as `labels`.
    """
    names: dict[str | None, str] = {column.holds: column.name for column in match.table.columns}
    starts = _starts(match, grid, options)
    parts, is_filled = [], []
    for position, cells in values.items():
        title = match.header.title(position)
        columns = dict(zip(labels.column_names, labels.columns, strict=True))
        columns |= dict(zip(cells.column_names, cells.columns, strict=True))
        columns[PLACE] = pc.binary_join_element_wise(labels[PLACE], f"column {title}", ", ")
        columns[FAULT] = pc.coalesce(labels[FAULT], cells[FAULT])
        for holds, text in (("period", title), ("period_start", starts[position])):
            if holds in names:
                columns[names[holds]] = pa.repeat(pa.scalar(text and str(text), pa.string()), len(labels))
        is_filled.append(pc.or_(pc.is_valid(cells[names["value"]]), pc.is_valid(cells[FAULT])))
        parts.append(pa.table(columns).filter(is_filled[-1]))
    parts.append(labels.filter(pc.invert(any_of(is_filled, len(labels)))))
    return pa.concat_tables(parts, promote_options="default")


def _starts(match: Match, grid: Grid, options: FileOptions) -> dict[int, date | None]:
    """The first day of each period, where it has one."""
    starts = {position: period.start for position, period in match.periods.items()}
    if dated := [position for position, period in match.periods.items() if period.is_date]:
        titles = pa.array([match.header.cells[position] for position in dated]).dictionary_encode()
        row_numbers = pa.repeat(grid.row_numbers[match.header.rows[-1]], len(dated))
        cells = ColumnCells(Column("", DATE_TYPE, "period"), titles, CellParser(grid, row_numbers, options))
        parsed = zip(dated, cells.in_rows(cells.parsed).to_pylist(), strict=True)
        days = {position: date.fromisoformat(day[:10]) for position, day in parsed if re.match(ISO_DATETIME, day)}
        starts |= zip(days, periods.date_starts(list(days.values())), strict=True)
    return starts
