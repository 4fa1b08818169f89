"""Finds the sheet and the row that hold a table's header."""

from dataclasses import dataclass
from itertools import islice

from loaders.catalog import Column, Table, plain
from loaders.errors import LoadError
from loaders.files.sheet import Sheet, shown

SEARCHED_ROWS = 100
"""How far down a sheet the header may be."""


@dataclass(frozen=True)
class Header:
    """The row of a sheet that names a table's columns."""

    sheet: Sheet
    row_number: int
    cells: list[str]
    positions: dict[str, int]
    """The position in the row of each column that it has, by our name for the column."""


def find_header(name: str, sheets: list[Sheet], table: Table, wanted_sheet: str | None) -> Header:
    """Finds the one header in file `name` that has all the required columns. A visible sheet wins over a hidden one."""
    headers = [_best_row(sheet, table) for sheet in _candidate_sheets(name, sheets, table, wanted_sheet)]
    complete = [header for header in headers if not _missing_columns(header, table)]
    complete = [header for header in complete if not header.sheet.hidden] or complete
    if not complete:
        raise _missing_columns_error(name, table, headers)
    if len(complete) > 1:
        titles = _titles([header.sheet for header in complete])
        raise LoadError(f"{name} has the columns of {table} on the sheets {titles}. Choose one with sheet:.")
    [header] = complete
    for column in table.columns:
        if len(_matches(column.source_name, header.cells)) > 1:
            raise LoadError(f"{name} row {header.row_number} has the column {column.source_name!r} twice. Rename one.")
    return header


def _candidate_sheets(name: str, sheets: list[Sheet], table: Table, wanted_sheet: str | None) -> list[Sheet]:
    """The sheets to search: those with the wanted title or the table's name, or else all if no title is required."""
    title = wanted_sheet or table.source_name
    named = [sheet for sheet in sheets if plain(sheet.name) == plain(title)]
    title_is_required = wanted_sheet or table.is_one_sheet
    if title_is_required and not named and sheets[0].name:
        setting = f"sources.{table.source}." + ("sheet" if wanted_sheet else f"tables.{table.name}.from")
        raise LoadError(
            f"{name} has no sheet {title!r}. It has {_titles(sheets)}."
            f" If the sheet has another name, give that as {setting}."
        )
    return named or sheets


def _missing_columns(header: Header, table: Table) -> list[Column]:
    """The required columns that a header lacks."""
    return [column for column in table.columns if not column.optional and column.name not in header.positions]


def _missing_columns_error(name: str, table: Table, headers: list[Header]) -> LoadError:
    """The error for a file with no complete header. It describes the one that came closest."""
    best = max(headers, key=lambda header: len(header.positions))
    missing = ", ".join(repr(column.source_name) for column in _missing_columns(best, table))
    seen = f"Its header seems to be row {best.row_number}: {', '.join(filter(None, best.cells))[:300]}"
    return LoadError(
        f"{name} has no column {missing}. {seen if best.positions else 'It is empty, or lacks a header'}."
        f" If a column has another name, give that under sources.{table.source}.tables.{table.name}.columns."
        " One that only some files have needs optional: true in its source's YAML."
    )


def _best_row(sheet: Sheet, table: Table) -> Header:
    """The first of a sheet's top rows that names the most of the table's columns."""
    best = Header(sheet, 0, [], {})
    for number, row in islice(sheet.rows(), SEARCHED_ROWS):
        cells = [shown(cell) for cell in row]
        matches = {column.name: _matches(column.source_name, cells) for column in table.columns}
        positions = {name: matching[0] for name, matching in matches.items() if matching}
        if len(positions) > len(best.positions):
            best = Header(sheet, number, cells, positions)
        if len(positions) == len(table.columns):
            break
    return best


def untitled(position: int) -> str:
    """The name that stands in for an empty cell of a header."""
    return f"(column {position + 1})"


def _matches(wanted: str, cells: list[str]) -> list[int]:
    """The positions of the cells that equal `wanted`, or else of those that do but for case and punctuation."""
    exact = [position for position, cell in enumerate(cells) if (cell or untitled(position)) == wanted]
    return exact or [position for position, cell in enumerate(cells) if cell and plain(cell) == plain(wanted)]


def _titles(sheets: list[Sheet]) -> str:
    return ", ".join(repr(sheet.name) for sheet in sheets)
