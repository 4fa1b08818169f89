"""Writes the result of a query as CSV, JSON or xlsx."""

import csv
import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

import duckdb

from loaders import sql
from starloom.common.errors import RunError

BATCH_ROWS = 10_000
# The endings of the names of DuckDB's numeric types.
NUMBER_TYPE_SUFFIXES = ("int", "integer", "decimal", "double", "float")
# The limits of xlsx: rows below the header, characters in a cell, and digits that a number keeps.
XLSX_ROWS, XLSX_CHARACTERS, XLSX_DIGITS = 1_048_575, 32_767, 15
# The start of a cell that a spreadsheet would run as a formula. A number with a sign matches too, but is harmless.
FORMULA = r"^\s*[=+\-@]|^[\t\r]"
SIGNED_NUMBER = r"[+-]\d+(\.\d+)?"


def rows_of(result: duckdb.DuckDBPyRelation) -> Iterator[tuple[Any, ...]]:
    while rows := result.fetchmany(BATCH_ROWS):
        yield from rows


def _columns(result: duckdb.DuckDBPyRelation) -> list[tuple[str, str, str]]:
    """Each column's SQL reference, name and type. The reference is by position (#1), since columns can share a name."""
    columns = zip(result.columns, result.types, strict=True)
    return [(f"#{number}", name, column_type.id) for number, (name, column_type) in enumerate(columns, start=1)]


def number_columns(result: duckdb.DuckDBPyRelation) -> list[str]:
    return [name for _, name, type_id in _columns(result) if type_id.endswith(NUMBER_TYPE_SUFFIXES)]


def cast_to_text(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    return result.select(", ".join(f"cast({column} as varchar)" for column, _, _ in _columns(result)))


def defused(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """The result as text, with an apostrophe before any text that a spreadsheet would run as a formula."""

    def text_sql(column: str, type_id: str) -> str:
        if type_id not in ("varchar", "enum"):
            return f"cast({column} as varchar)"
        is_formula = f"regexp_matches({column}, '{FORMULA}') and not regexp_full_match({column}, '{SIGNED_NUMBER}')"
        return f"if({is_formula}, '''' || {column}, {column})"

    return result.select(", ".join(text_sql(column, type_id) for column, _, type_id in _columns(result)))


def write_csv(result: duckdb.DuckDBPyRelation, stream: TextIO, *, header: bool = True, newline: str = "\r\n") -> None:
    """Writes CSV that is safe to open in a spreadsheet: no name or value runs as a formula."""
    writer = csv.writer(stream, lineterminator=newline)
    if header:
        writer.writerow(f"'{name}" if re.search(FORMULA, name) else name for name in result.columns)
    writer.writerows(rows_of(defused(result)))


def write_json(result: duckdb.DuckDBPyRelation, stream: TextIO) -> None:
    """Writes an array with an object per row. Decimals are written digit for digit, and never by way of a float."""

    def member_sql(column: str, name: str, type_id: str) -> str:
        value = column if type_id in ("decimal", "hugeint") else f"to_json({column})"
        return f"to_json({sql.text(name)}) || ': ' || coalesce(cast({value} as varchar), 'null')"

    members = ", ".join(member_sql(column, name, type_id) for column, name, type_id in _columns(result))
    stream.write("[")
    for number, (row,) in enumerate(rows_of(result.select(f"concat_ws(', ', {members})"))):
        stream.write(f"{',' if number else ''}\n  {{{row}}}")
    stream.write("\n]\n")


def write_xlsx(result: duckdb.DuckDBPyRelation, path: Path, title: str) -> None:
    """Writes a workbook with one sheet, named `title`, whose header row is frozen."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.utils import get_column_letter

    if len(result) > XLSX_ROWS:
        raise RunError(f"{title} has more than the {XLSX_ROWS:,} rows that xlsx holds. Export it as CSV or Parquet.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title[:31])
    sheet.freeze_panes = "A2"
    for number, name in enumerate(result.columns, start=1):
        sheet.column_dimensions[get_column_letter(number)].width = max(20, len(name) + 2)

    def cell(value: Any) -> Any:
        """A value as xlsx can hold it. A number with too many digits becomes text, and text is never a formula."""
        if isinstance(value, int) and abs(value) >= 10**XLSX_DIGITS:
            value = str(value)
        elif isinstance(value, Decimal) and abs(value) >= 10**XLSX_DIGITS:
            value = f"{value:f}"
        if isinstance(value, datetime):
            return value.replace(tzinfo=None)
        if value is None or isinstance(value, int | float | Decimal | date | time | timedelta):
            return value
        if len(str(value)) > XLSX_CHARACTERS:
            raise RunError(
                f"{title} has a text longer than the {XLSX_CHARACTERS:,} characters that an xlsx cell holds."
            )
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", str(value)))
        text.data_type = "s"
        return text

    try:
        sheet.append([cell(name) for name in result.columns])
        for row in rows_of(result):
            sheet.append([cell(value) for value in row])
    finally:
        book.save(path)
