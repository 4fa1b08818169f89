"""Reads a file of any format as sheets. The format is told by the file's first bytes, and never by its name."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from loaders.errors import LoadError
from loaders.files.grid import Grid, read_grid
from loaders.files.sheet import MOST_UNPACKED_BYTES, Sheet, without_marks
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


class Book:
    """An open file. A sheet is read once it is needed, and then kept. `name` is what messages call the file."""

    def __init__(self, name: str, path: Path, encoding: str | None) -> None:
        self.name, self._grids = name, dict[Sheet, Grid]()
        self.sheets, self.guessed_encoding = open_sheets(name, path, encoding)

    def grid(self, sheet: Sheet) -> Grid:
        with _as_load_error(self.name):
            return self._grids.get(sheet) or self._grids.setdefault(sheet, read_grid(self.name, sheet))


def open_sheets(name: str, path: Path, encoding: str | None) -> tuple[list[Sheet], str | None]:
    """A file's sheets, and its encoding if that is a guess."""
    with path.open("rb") as file:
        start = file.read(16)
    with _as_load_error(name):
        for signature, code in OTHER_FORMATS.items():
            if start.startswith(signature):
                raise _unsupported(code)
        content: Path | str = path
        guess = None
        if start.startswith(b"PK\x03\x04"):
            kind = _zipped_format(path)
        elif start.startswith((b"PAR1\x15", *XLS_STARTS)):
            kind = "parquet" if start.startswith(b"PAR1") else "xls"
        else:
            text, guess = decode_text(name, path.read_bytes(), encoding)
            kind = _text_format(content := without_marks(text))
        # Each format has a module, whose libraries are imported only when they are needed.
        if not (sheets := import_module(f"{__name__}.{kind}").read_sheets(content)):
            raise LoadError("no_readable_sheet")
    return sheets, guess


def _zipped_format(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise LoadError("workbook_too_large", megabytes=MOST_UNPACKED_BYTES // 2**20)
        members = archive.namelist()
    if "content.xml" in members:
        return "ods"
    if "xl/workbook.bin" in members or "[Content_Types].xml" not in members:
        raise _unsupported("format_xlsb" if "xl/workbook.bin" in members else "format_zip")
    return "xlsx"


def _text_format(text: str) -> str:
    if not MARKUP_START.match(text):
        return "delimited"
    if re.search(r"<(\w+:)?Workbook\b", text[:2000]):
        return "spreadsheet_ml"
    if re.search("(?i)<table[\\s>]", text):
        return "html"
    raise _unsupported("format_markup")


def _unsupported(code: str) -> LoadError:
    return LoadError("unsupported_format", format=Message(code))


@contextmanager
def _as_load_error(name: str) -> Iterator[None]:
    """Turns a failure to read a file into a LoadError that names it. A library's own words can quote a cell."""
    try:
        yield
    except LoadError as error:
        cause = error.message
        raise LoadError(cause if "file" in cause.facts else Message("file_refused", file=name, cause=cause)) from None
    except (MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A damaged file can lead a library into anything, even a panic of Rust.
        raise LoadError("damaged_workbook", file=name, kind=type(error).__name__) from None
