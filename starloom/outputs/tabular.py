"""Writes the result of a query as CSV, JSON or xlsx."""

import csv
import io
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

import duckdb

from loaders import sql
from starloom.common.errors import RunError
from starloom.outputs import xlsx_cells

BATCH_ROWS = 10_000
# The endings of the names of DuckDB's numeric types.
NUMBER_TYPE_SUFFIXES = ("int", "integer", "decimal", "double", "float")
XLSX_ROWS = 1_048_575
"""How many rows xlsx holds below the header."""
SHEET_FILE, END_OF_ROWS = "xl/worksheets/sheet1.xml", b"</sheetData>"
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
    """Writes a workbook with one sheet, named `title`, whose header row is frozen.

    openpyxl writes all but the rows, for which it would take minutes where DuckDB takes seconds.
    """
    if len(result) > XLSX_ROWS:
        raise RunError("too_many_rows_for_xlsx", title=title, limit=XLSX_ROWS)
    empty_workbook, styles = _empty_workbook(result.columns, title)
    cells = ", ".join(xlsx_cells.cell_sql(column, type_id, styles) for column, _, type_id in _columns(result))
    rows = rows_of(result.select(f"concat('<row>', {cells}, '</row>')"))
    with zipfile.ZipFile(empty_workbook) as parts, tempfile.TemporaryFile(dir=path.parent) as sheet:
        before, _, after = parts.read(SHEET_FILE).partition(END_OF_ROWS)
        sheet.write(before)
        try:
            sheet.writelines(row.encode() for (row,) in rows)
        except duckdb.Error as error:
            if xlsx_cells.TOO_LONG in str(error):
                raise RunError("text_too_long_for_xlsx", title=title, limit=xlsx_cells.MOST_CHARACTERS) from None
            raise
        sheet.write(END_OF_ROWS + after)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
            for name in (name for name in parts.namelist() if name != SHEET_FILE):
                book.writestr(name, parts.read(name))
            with book.open(SHEET_FILE, "w", force_zip64=sheet.tell() > zipfile.ZIP64_LIMIT) as packed:
                sheet.seek(0)
                shutil.copyfileobj(sheet, packed)


def _empty_workbook(names: list[str], title: str) -> tuple[io.BytesIO, dict[str, int]]:
    """A workbook that has only the header, and the number of its style for each kind of time."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title[:31])
    sheet.freeze_panes = "A2"
    header = [WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", name)) for name in names]
    for number, (name, cell) in enumerate(zip(names, header, strict=True), start=1):
        sheet.column_dimensions[get_column_letter(number)].width = max(20, len(name) + 2)
        cell.data_type = "s"
    sheet.append(header)
    styles = {}
    for kind, number_format in xlsx_cells.TIME_FORMATS.items():
        cell = WriteOnlyCell(sheet)
        cell.number_format = number_format
        styles[kind] = cell.style_id
    book.save(content := io.BytesIO())
    return content, styles
