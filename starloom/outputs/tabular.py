"""Writes the result of a query as CSV, JSON or xlsx."""

import csv
import html
import re
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TextIO

import duckdb

from loaders import sql
from loaders.resources import read_data
from starloom.common.errors import RunError

BATCH_ROWS = 10_000
# The endings of the names of DuckDB's numeric types.
NUMBER_TYPE_SUFFIXES = ("int", "integer", "decimal", "double", "float")
XLSX_ROWS, XLSX_CHARACTERS = 1_048_575, 32_767
"""How many rows xlsx holds below the header, and how long a text."""
XLSX = read_data(__file__, "xlsx.yml")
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


def _defused(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """The result as text, with an apostrophe before any text that a spreadsheet would run as a formula."""

    def text_sql(column: str, type_id: str) -> str:
        if type_id not in ("varchar", "enum"):
            return f"cast({column} as varchar)"
        is_formula = f"regexp_matches({column}, '{FORMULA}') and not regexp_full_match({column}, '{SIGNED_NUMBER}')"
        return f"if({is_formula}, '''' || {column}, {column})"

    return result.select(", ".join(text_sql(column, type_id) for column, _, type_id in _columns(result)))


def write_file(result: duckdb.DuckDBPyRelation, path: Path, file_format: str, title: str) -> None:
    """Writes a file as csv, xlsx or parquet."""
    if file_format == "csv":
        # Excel takes a CSV file for UTF-8 only if it starts with the mark.
        with path.open("w", encoding="utf-8-sig", newline="") as stream:
            write_csv(result, stream)
    elif file_format == "xlsx":
        write_xlsx({title: result}, path)
    else:
        result.write_parquet(str(path), use_tmp_file=False)


def write_csv(result: duckdb.DuckDBPyRelation, stream: TextIO, *, header: bool = True, newline: str = "\r\n") -> None:
    """Writes CSV that is safe to open in a spreadsheet: no name or value runs as a formula."""
    writer = csv.writer(stream, lineterminator=newline)
    if header:
        writer.writerow(f"'{name}" if re.search(FORMULA, name) else name for name in result.columns)
    writer.writerows(rows_of(_defused(result)))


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


def write_xlsx(sheets: Mapping[str, duckdb.DuckDBPyRelation], path: Path) -> None:
    """Writes a workbook with a sheet for each title."""
    titles = list(enumerate((html.escape(title[:31]) for title in sheets), start=1))
    entries = {name: "".join(entry.format(*title) for title in titles) for name, entry in XLSX.entries.items()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, content in XLSX.files.items():
            book.writestr(name, content.format_map(entries))
        for number, (title, result) in enumerate(sheets.items(), start=1):
            with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent) as sheet:
                sheet.writelines(_sheet_xml(result, title))
                sheet.flush()
                book.write(sheet.name, f"xl/worksheets/sheet{number}.xml")


def _sheet_xml(result: duckdb.DuckDBPyRelation, title: str) -> Iterator[str]:
    """A sheet in pieces. Its header is bold and frozen, and its columns fit their first rows."""
    if len(result) > XLSX_ROWS:
        raise RunError("too_many_rows_for_xlsx", title=title, limit=XLSX_ROWS)
    columns = zip(result.columns, *cast_to_text(result.limit(100)).fetchall(), strict=True)
    widths = (min(max(len(text or "") for text in column) + 4, 60) for column in columns)
    yield XLSX.sheet.format(columns="".join(XLSX.column.format(*each) for each in enumerate(widths, start=1)))
    try:
        [(header,)] = _as_xlsx_rows(duckdb.connect().values([*result.columns])).fetchall()
        yield header.replace("<c ", '<c s="6" ')
        yield from (row for (row,) in rows_of(_as_xlsx_rows(result)))
    except duckdb.Error as error:
        if "text_too_long_for_xlsx" in str(error):
            raise RunError("text_too_long_for_xlsx", title=title, limit=XLSX_CHARACTERS) from None
        raise
    yield "</sheetData></worksheet>"


def _as_xlsx_rows(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """The XML of each row. What xlsx cannot hold as a number becomes text."""
    cells = []
    for column, _, type_id in _columns(result):
        number = next((clause for kind, clause in XLSX.numbers.items() if re.fullmatch(kind, type_id)), "")
        cell = f"case when {column} is null then '<c/>' {number} else {XLSX.text} end"
        cells.append(cell.format(column, limit=XLSX_CHARACTERS))
    return result.select(f"concat('<row>', {', '.join(cells)}, '</row>')")
