"""Finds the sheet and the row that hold a table's header."""

from dataclasses import dataclass
from itertools import islice

from loaders.catalog import Table, plain
from loaders.errors import LoadError
from loaders.files.sheet import Sheet, shown

SEARCHED_ROWS = 100


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row_number: int
    cells: list[str]
    positions: dict[str, int]
    """By our column names."""


def find_header(name: str, sheets: list[Sheet], table: Table, wanted_sheet: str | None) -> Header:
    named = [sheet for sheet in sheets if plain(sheet.name) == plain(wanted_sheet or table.source_name)]
    if (wanted_sheet or table.is_one_sheet) and not named and sheets[0].name:
        setting = f"sources.{table.source}." + ("sheet" if wanted_sheet else f"tables.{table.name}.from")
        raise LoadError(
            f"{name} has no sheet {wanted_sheet or table.source_name!r}. It has {_titles(sheets)}."
            f" If the sheet has another name, give that as {setting}."
        )
    required = [column for column in table.columns if not column.optional]
    headers = [_best_row(sheet, table) for sheet in named or sheets]
    whole = [header for header in headers if all(column.name in header.positions for column in required)]
    whole = [header for header in whole if not header.sheet.hidden] or whole
    if len(whole) > 1:
        titles = _titles([header.sheet for header in whole])
        raise LoadError(f"{name} has the columns of {table} on the sheets {titles}. Choose one with sheet:.")
    if not whole:
        best = max(headers, key=lambda header: len(header.positions))
        missing = ", ".join(repr(column.source_name) for column in required if column.name not in best.positions)
        seen = f"Its header seems to be row {best.row_number}: {', '.join(filter(None, best.cells))[:300]}"
        raise LoadError(
            f"{name} has no column {missing}. {seen if best.positions else 'It is empty, or lacks a header'}."
            f" If a column has another name, give that under sources.{table.source}.tables.{table.name}.columns."
            " One that only some files have needs optional: true in its source's YAML."
        )
    header = whole[0]
    for column in table.columns:
        if len(_matches(column.source_name, header.cells)) > 1:
            raise LoadError(f"{name} row {header.row_number} has the column {column.source_name!r} twice. Rename one.")
    return header


def _best_row(sheet: Sheet, table: Table) -> Header:
    best = Header(sheet, 0, [], {})
    for number, row in islice(sheet.rows(), SEARCHED_ROWS):
        cells = [shown(cell) for cell in row]
        found = {column.name: _matches(column.source_name, cells) for column in table.columns}
        positions = {name: places[0] for name, places in found.items() if places}
        if len(positions) > len(best.positions):
            best = Header(sheet, number, cells, positions)
        if len(positions) == len(table.columns):
            break
    return best


def untitled(position: int) -> str:
    """What a column whose header is empty goes by."""
    return f"(column {position + 1})"


def _matches(wanted: str, cells: list[str]) -> list[int]:
    exact = [position for position, cell in enumerate(cells) if (cell or untitled(position)) == wanted]
    return exact or [position for position, cell in enumerate(cells) if cell and plain(cell) == plain(wanted)]


def _titles(sheets: list[Sheet]) -> str:
    return ", ".join(repr(sheet.name) for sheet in sheets)
