"""Writes the result of a query as CSV, JSON, xlsx or Parquet."""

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

ROWS_AT_ONCE = 10_000
NUMBER_TYPES = ("int", "integer", "decimal", "double", "float")
XLSX_ROWS, XLSX_CHARACTERS, XLSX_DIGITS = 1_048_575, 32_767, 15
# A spreadsheet runs a cell that starts like this as a formula. A number with a sign is no such risk.
FORMULA = r"^\s*[=+\-@]|^[\t\r]"
SIGNED_NUMBER = r"[+-]\d+(\.\d+)?"


def rows_of(result: duckdb.DuckDBPyRelation) -> Iterator[tuple[Any, ...]]:
    while rows := result.fetchmany(ROWS_AT_ONCE):
        yield from rows


def _each_column(result: duckdb.DuckDBPyRelation) -> list[tuple[str, str, str]]:
    """(reference, name, type). By position, since a query's columns can share a name."""
    columns = zip(result.columns, result.types, strict=True)
    return [(f"#{number}", name, kind.id) for number, (name, kind) in enumerate(columns, start=1)]


def number_columns(result: duckdb.DuckDBPyRelation) -> list[str]:
    return [name for _, name, kind in _each_column(result) if kind.endswith(NUMBER_TYPES)]


def cast_to_text(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    return result.select(", ".join(f"cast({column} as varchar)" for column, _, _ in _each_column(result)))


def defused(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """As text, with an apostrophe before any text that a spreadsheet would run."""
    return result.select(
        ", ".join(
            f"if(regexp_matches({column}, '{FORMULA}') and not regexp_full_match({column}, '{SIGNED_NUMBER}'),"
            f" '''' || {column}, {column})"
            if kind in ("varchar", "enum")
            else f"cast({column} as varchar)"
            for column, _, kind in _each_column(result)
        )
    )


def write_csv(result: duckdb.DuckDBPyRelation, stream: TextIO, *, header: bool = True, newline: str = "\r\n") -> None:
    writer = csv.writer(stream, lineterminator=newline)
    if header:
        writer.writerow(f"'{name}" if re.search(FORMULA, name) else name for name in result.columns)
    writer.writerows(rows_of(defused(result)))


def write_json(result: duckdb.DuckDBPyRelation, stream: TextIO) -> None:
    """Decimals are written digit for digit, and never by way of a float."""
    members = ", ".join(
        f"to_json({sql.text(name)}) || ': ' || coalesce(cast({value} as varchar), 'null')"
        for column, name, kind in _each_column(result)
        for value in [column if kind in ("decimal", "hugeint") else f"to_json({column})"]
    )
    stream.write("[")
    for number, (row,) in enumerate(rows_of(result.select(f"concat_ws(', ', {members})"))):
        stream.write(f"{',' if number else ''}\n  {{{row}}}")
    stream.write("\n]\n")


def write_xlsx(result: duckdb.DuckDBPyRelation, path: Path, title: str) -> None:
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
