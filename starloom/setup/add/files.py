"""Infers the tables of a file source, with their columns, types and keys, by reading every cell."""

import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Column, Table, plain
from loaders.column_types import BIGINT, NUMBER, TEXT, ColumnType, decimal
from loaders.errors import LoadError
from loaders.files import dates, numbers
from loaders.files.folder import find_files
from loaders.files.header import find_header
from loaders.files.sheet import BROKEN, TYPED, Sheet
from loaders.files.tables import open_sheets, read_body
from loaders.landing.extract import Settings
from loaders.options import SourceOptions
from starloom.setup.add.headers import column_titles
from starloom.setup.add.names import snake

# The names of columns that are text even if they hold only digits. Such digits are not an amount, and the next file may
# have a leading zero where this one has none.
CODE_COLUMN = re.compile(
    r"(^|_)(code|zip|postcode|plz|phone|telephone|mobile|fax|sku|ean|upc|gtin|isbn|iban|account|ip|version|ref)(_|$)"
)
# A cell that looks like a number and is a code: 007, a phone number, 19 digits or more, 12E3, or an IP address.
CODE_CELL = rf"^{TYPED}?(0\d+|\+\d[\d ]{{6,}}|\d{{19,}}|\d+E\d+|\d+(\.\d+){{3}})$"
INTEGER_CELL = rf"^{TYPED}?-?\d+(\.0)?$"
# A time of day other than midnight.
TIME_OF_DAY = re.compile(r":(?!00(:00)?$)|[1-9]0?:")
# What spreadsheet programs call the first sheet, in several languages.
DEFAULT_SHEET_NAME = re.compile(r"(?i)(sheet|tabelle|feuil|hoja|blad|foglio) ?1?")
# The words in a title that mark an identifier.
KEY_WORDS = {"id", "key", "code", "sku", "no", "nr", "number"}
# The words in a title that mark an integer. Any other column of whole numbers may get a fraction next month.
INTEGER_WORDS = {*KEY_WORDS, "year", "quarter", "month", "week", "day", "age", "count", "qty", "quantity"}
# The share of a column's cells that must have a digit, for it to be one of numbers or dates.
MIN_SHARE_WITH_DIGITS = 0.75
# The limits on the decimal places of an inferred decimal.
MIN_SCALE, MAX_SCALE = 6, 18

SheetsByFile = dict[str, list[Sheet]]


def file_tables(source: str, options: SourceOptions, settings: Settings, wanted: list[str]) -> list[Table]:
    """A table for each wanted sheet of the first file, or by default for each visible one. It needs a header."""
    files = find_files(settings.folder, options.path or "")
    sheets_by_file = {name: open_sheets(name, path, options.encoding) for name, path in files.items()}
    first_file, sheets = next(iter(sheets_by_file.items()))
    chosen = _choose_sheets(first_file, sheets, wanted or ([options.sheet] if options.sheet else []))
    headers = [(sheet, titles) for sheet in chosen if (titles := column_titles(first_file, sheet))]
    if not headers:
        raise LoadError(f"{first_file} has no row that looks like a header. Add one that names the columns.")

    tables = []
    for sheet, titles in headers:
        if sheet.name and not DEFAULT_SHEET_NAME.fullmatch(sheet.name):
            table_name = sheet.name
        else:
            table_name = Path(first_file).stem if first_file == options.path else source
        columns = _text_columns(sheet, titles, sheets_by_file)
        # A table is tied to its sheet if there are several, so that a deleted one is never replaced by another with
        # the same columns.
        is_one_sheet = len(sheets) > 1 and _is_in_every_file(sheet, sheets_by_file)
        draft = Table(source, table_name, "", sheet.name or table_name, columns, is_one_sheet=is_one_sheet)
        tables.append(_with_types_and_key(draft, sheets_by_file, options.sheet))
    return tables


def _choose_sheets(file_name: str, sheets: list[Sheet], wanted: list[str]) -> list[Sheet]:
    if not wanted:
        return [sheet for sheet in sheets if not sheet.hidden]
    present = {plain(sheet.name) for sheet in sheets}
    if absent := [name for name in wanted if plain(name) not in present]:
        raise LoadError(f"{file_name} has no sheet {absent[0]!r}. To add several files, put quotes around the pattern.")
    return [sheet for sheet in sheets if plain(sheet.name) in map(plain, wanted)]


def _is_in_every_file(sheet: Sheet, sheets_by_file: SheetsByFile) -> bool:
    return all(any(other.name == sheet.name for other in sheets) for sheets in sheets_by_file.values())


def _text_columns(sheet: Sheet, first_titles: list[str], sheets_by_file: SheetsByFile) -> tuple[Column, ...]:
    """A sheet's columns across all files, as text. The files of a glob can differ: one that some lack is optional."""
    headers = []
    for file_name, sheets in sheets_by_file.items():
        counterpart = next((other for other in sheets if other.name == sheet.name), sheets[0])
        if header := column_titles(file_name, counterpart):
            headers.append(header)

    # Where files spell a title differently, the earliest file's spelling wins.
    spellings = {plain(title): title for header in reversed(headers) for title in header}
    later_titles = [title for key, title in spellings.items() if key not in map(plain, first_titles)]

    def is_optional(title: str) -> bool:
        return any(plain(title) not in map(plain, header) for header in headers)

    return tuple(Column(title, TEXT, title, optional=is_optional(title)) for title in first_titles + later_titles)


def _with_types_and_key(draft: Table, sheets_by_file: SheetsByFile, wanted_sheet: str | None) -> Table:
    """Reads a table's cells from every file, to infer each column's type and whether the first is the key."""
    bodies = [
        read_body(find_header(file_name, sheets, draft, wanted_sheet)).columns
        for file_name, sheets in sheets_by_file.items()
    ]
    titles = [column.name for column in draft.columns]
    cells = {title: pa.concat_arrays([body[title] for body in bodies if title in body]) for title in titles}
    columns = tuple(replace(column, type=_infer_type(column.name, cells[column.name])) for column in draft.columns)
    first = titles[0]
    is_key = _is_identifier_of(first, f"{draft.source} {draft.name}") and _is_unique(cells[first])
    return replace(draft, columns=columns, key=(first,) if is_key else ())


def _is_identifier_of(title: str, table: str) -> bool:
    """Whether a title names the table's own identifier, and not that of something else.

    Customer ID does among customers. Among payments it is unique only until somebody pays twice.
    """
    words = _words(title)
    return bool(words & KEY_WORDS) and all(word[:5] in snake(table, "table") for word in words - KEY_WORDS)


def _is_unique(cells: pa.Array) -> bool:
    return bool(pc.count_distinct(cells).as_py() == len(cells))


def _words(title: str) -> set[str]:
    return set(snake(title, "column").split("_"))


def _infer_type(title: str, cells: pa.Array) -> ColumnType:
    """The first of bigint, decimal, and date or timestamp that fits a column. Otherwise text."""
    cells = cells.filter(pc.invert(pc.starts_with(cells, BROKEN)))
    is_code = pc.match_substring_regex(cells, CODE_CELL)
    if not len(cells) or CODE_COLUMN.search(snake(title, "column")) or pc.any(is_code).as_py():
        return TEXT
    # A few words among numbers or dates are slips, and are ignored. Every cell with a digit must fit the type, since
    # one that does not shows a column of codes.
    has_digit = pc.match_substring_regex(cells, r"\d")
    if pc.sum(has_digit).as_py() < MIN_SHARE_WITH_DIGITS * len(cells):
        return TEXT
    cells = cells.filter(has_digit)
    is_integer = pc.match_substring_regex(cells, INTEGER_CELL)
    non_integers = pc.unique(cells.filter(pc.invert(is_integer))).to_pylist()
    if not non_integers and _words(title) & INTEGER_WORDS:
        return BIGINT
    if (scale := _decimal_places(non_integers)) is not None:
        return decimal(20, min(max(scale, MIN_SCALE), MAX_SCALE))
    if not pc.any(is_integer).as_py() and all(map(dates.readings, non_integers)):
        has_time = any(map(TIME_OF_DAY.search, non_integers))
        return ColumnType.parse("timestamp" if has_time else "date")
    return TEXT


def _decimal_places(cells: list[str]) -> int | None:
    """The most decimal places of any cell, under either decimal mark. None if a cell is not a number."""
    places = 0
    for cell in cells:
        readings = numbers.readings(cell).values()
        if not readings or not all(re.fullmatch(NUMBER, reading) for reading in readings):
            return None
        places = max(places, *(-int(Decimal(reading).as_tuple().exponent) for reading in readings))
    return places
