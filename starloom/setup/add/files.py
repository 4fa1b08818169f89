"""Describes a file's tables by looking at every cell."""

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
from loaders.files.sheet import BROKEN, TYPED
from loaders.files.tables import open_sheets, read_body
from loaders.landing.extract import Settings
from loaders.options import SourceOptions
from starloom.setup.add.headers import column_titles
from starloom.setup.add.names import snake

# Digits in these columns are not an amount, and the next file may have a leading zero where this one has none.
CODE = re.compile(
    r"(^|_)(code|zip|postcode|plz|phone|telephone|mobile|fax|sku|ean|upc|gtin|isbn|iban|account|ip|version|ref)(_|$)"
)
KEY_WORDS = {"id", "key", "code", "sku", "no", "nr", "number"}
# Any other column of whole numbers may get a fraction next month.
WHOLE_WORDS = {*KEY_WORDS, "year", "quarter", "month", "week", "day", "age", "count", "qty", "quantity"}
LEAST_SHARE_OF_A_TYPE = 0.75
LEAST_SCALE, MOST_SCALE = 6, 18


def file_tables(source: str, options: SourceOptions, settings: Settings, wanted: list[str]) -> list[Table]:
    files = find_files(settings.folder, options.path or "")
    sheets_by_file = {name: open_sheets(name, path, options.encoding) for name, path in files.items()}
    name, sheets = next(iter(sheets_by_file.items()))
    wanted = wanted or ([options.sheet] if options.sheet else [])
    if absent := [title for title in wanted if plain(title) not in {plain(sheet.name) for sheet in sheets}]:
        raise LoadError(f"{name} has no sheet {absent[0]!r}. To add several files, put quotes around the pattern.")
    chosen = [sheet for sheet in sheets if plain(sheet.name) in map(plain, wanted) or not (wanted or sheet.hidden)]
    headers = [(sheet, titles) for sheet in chosen if (titles := column_titles(name, sheet))]
    if not headers:
        raise LoadError(f"{name} has no row that looks like a header. Add one that names the columns.")

    tables = []
    for sheet, titles in headers:
        is_named = sheet.name and not re.fullmatch(r"(?i)(sheet|tabelle|feuil|hoja|blad|foglio) ?1?", sheet.name)
        own_name = sheet.name if is_named else Path(name).stem if name == options.path else source
        # The files of a glob need not all have the same columns.
        each_files = [
            column_titles(each, next((own for own in its if own.name == sheet.name), its[0]))
            for each, its in sheets_by_file.items()
        ]
        seen = {plain(title): title for its in reversed(each_files) for title in its}
        titles += [title for key, title in seen.items() if key not in map(plain, titles)]
        untyped = tuple(
            Column(title, TEXT, title, optional=not all(plain(title) in map(plain, its) for its in each_files if its))
            for title in titles
        )
        # Among several sheets, one that is deleted must not be replaced by another with the same columns.
        titles_by_file = [[each.name for each in its] for its in sheets_by_file.values()]
        is_one_sheet = len(sheets) > 1 and all(sheet.name in its for its in titles_by_file)
        draft = Table(source, own_name, "", sheet.name or own_name, untyped, is_one_sheet=is_one_sheet)
        bodies = [
            read_body(find_header(each, its, draft, options.sheet)).columns for each, its in sheets_by_file.items()
        ]
        cells = {title: pa.concat_arrays([body[title] for body in bodies if title in body]) for title in titles}
        columns = tuple(replace(column, type=_type(column.name, cells[column.name])) for column in untyped)
        first = cells[titles[0]]
        is_key = _names_the_row(titles[0], f"{source} {own_name}") and pc.count_distinct(first).as_py() == len(first)
        tables.append(replace(draft, columns=columns, key=(titles[0],) if is_key else ()))
    return tables


def _names_the_row(title: str, table: str) -> bool:
    """Customer ID does among customers. Among payments it is unique only until somebody pays twice."""
    words = _words(title)
    return bool(words & KEY_WORDS) and all(word[:5] in snake(table, "table") for word in words - KEY_WORDS)


def _words(title: str) -> set[str]:
    return set(snake(title, "column").split("_"))


def _type(title: str, cells: pa.Array) -> ColumnType:
    cells = cells.filter(pc.invert(pc.starts_with(cells, BROKEN)))
    is_code = pc.match_substring_regex(cells, rf"^{TYPED}?(0\d+|\+\d[\d ]{{6,}}|\d{{19,}}|\d+E\d+|\d+(\.\d+){{3}})$")
    if not len(cells) or CODE.search(snake(title, "column")) or pc.any(is_code).as_py():
        return TEXT
    # A few words among numbers or dates are slips. Anything else with a digit in it shows a column of codes.
    has_digit = pc.match_substring_regex(cells, r"\d")
    if pc.sum(has_digit).as_py() < LEAST_SHARE_OF_A_TYPE * len(cells):
        return TEXT
    cells = cells.filter(has_digit)
    whole = pc.match_substring_regex(cells, rf"^{TYPED}?-?\d+(\.0)?$")
    others = pc.unique(cells.filter(pc.invert(whole))).to_pylist()
    if not others and _words(title) & WHOLE_WORDS:
        return BIGINT
    scale = 0
    for cell in others:
        if not (found := numbers.readings(cell)) or not all(re.fullmatch(NUMBER, each) for each in found.values()):
            break
        scale = max(scale, *(-int(Decimal(reading).as_tuple().exponent) for reading in found.values()))
    else:
        return decimal(20, min(max(scale, LEAST_SCALE), MOST_SCALE))
    if not pc.any(whole).as_py() and all(map(dates.readings, others)):
        has_time = any(re.search(r":(?!00(:00)?$)|[1-9]0?:", cell) for cell in others)
        return ColumnType.parse("timestamp" if has_time else "date")
    return TEXT
