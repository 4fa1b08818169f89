"""Reads a file of any format as sheets. The format is told by the file's first bytes, and never by its name."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from loaders.errors import LoadError
from loaders.files.formats.delimited import delimited_sheet
from loaders.files.formats.excel import xls_sheets, xlsx_sheets
from loaders.files.formats.html import html_sheet
from loaders.files.formats.ods import ods_sheets
from loaders.files.formats.parquet import parquet_sheet
from loaders.files.formats.spreadsheet_ml import spreadsheet_ml_sheets
from loaders.files.sheet import MOST_UNPACKED_BYTES, Row, Sheet, without_marks
from loaders.files.text import decode_text
from loaders.messages import Message

SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".htm", ".html", ".xml", ".parquet"}
"""The usual endings of the files that can be read."""
XLS_STARTS = (b"\xd0\xcf\x11\xe0", b"\x09\x00\x04\x00", b"\x09\x02\x06\x00", b"\x09\x04\x06\x00", b"\x09\x08")
"""How an xls file starts: as a compound document, or with the first record of a bare workbook."""
OTHER_FORMATS = {
    b"%PDF": "format_pdf",
    b"MIME-Version:": "format_web_archive",
    b"\x1f\x8b": "format_gzip",
    b"{\\rtf": "format_rtf",
}
MARKUP_START = re.compile(r"\s*<(\?xml|!|(html|head|meta|style|body|div|table|workbook|h\d|p|b|br)\b)", re.IGNORECASE)


def open_sheets(name: str, path: Path, encoding: str | None) -> tuple[list[Sheet], str | None]:
    """A file's sheets, and its encoding if that is a guess. `name` is what messages call the file."""
    with path.open("rb") as file:
        start = file.read(16)
    for signature, code in OTHER_FORMATS.items():
        if start.startswith(signature):
            raise LoadError("unsupported_format", file=name, format=Message(code))
    guess = None
    with _as_load_error(name):
        if start.startswith(b"PK\x03\x04"):
            sheets = _zipped_sheets(name, path)
        elif start.startswith(XLS_STARTS):
            sheets = xls_sheets(path)
        elif start.startswith(b"PAR1\x15"):
            sheets = [parquet_sheet(name, path)]
        else:
            text, guess = decode_text(name, path.read_bytes(), encoding)
            sheets = _text_sheets(name, without_marks(text))
    if not sheets:
        raise LoadError("no_readable_sheet", file=name)
    return [replace(sheet, rows=partial(_guarded_rows, name, sheet)) for sheet in sheets], guess


def _zipped_sheets(name: str, path: Path) -> list[Sheet]:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise LoadError("workbook_too_large", file=name, megabytes=MOST_UNPACKED_BYTES // 2**20)
        members = archive.namelist()
        if "content.xml" in members:
            return ods_sheets(name, archive.open("content.xml"))
    if "xl/workbook.bin" in members:
        raise LoadError("unsupported_format", file=name, format=Message("format_xlsb"))
    if "[Content_Types].xml" not in members:
        raise LoadError("unsupported_format", file=name, format=Message("format_zip"))
    return xlsx_sheets(path)


def _text_sheets(name: str, text: str) -> list[Sheet]:
    if not MARKUP_START.match(text):
        return [delimited_sheet(name, text)]
    if re.search(r"<(\w+:)?Workbook\b", text[:2000]):
        return spreadsheet_ml_sheets(name, text)
    if re.search("(?i)<table[\\s>]", text):
        return [html_sheet(name, text)]
    raise LoadError("unsupported_format", file=name, format=Message("format_markup"))


def _guarded_rows(name: str, sheet: Sheet) -> Iterator[Row]:
    with _as_load_error(name):
        yield from sheet.rows()


@contextmanager
def _as_load_error(name: str) -> Iterator[None]:
    """Turns a library's failure into a LoadError that names the file. The library's words can quote a cell."""
    try:
        yield
    except (LoadError, MemoryError):
        raise
    except Exception as error:  # The libraries raise whatever a damaged file leads them into.
        raise LoadError("damaged_workbook", file=name, kind=type(error).__name__) from None
