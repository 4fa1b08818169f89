"""Reads a file of any format as sheets. The format is told by the file's first bytes, and never by its name."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from loaders.errors import LoadError
from loaders.files.grid import Grid
from loaders.files.sheet import MOST_UNPACKED_BYTES, Sheet, without_marks
from loaders.files.text import decode_text
from loaders.messages import Message
from loaders.resources import read_data

SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".htm", ".html", ".xml", ".parquet"}
"""The usual endings of the files that can be read."""
SIGNATURES = read_data(__file__, "signatures.yml")


class Book:
    """An open file. A sheet is read once it is needed, and then kept. `name` is what messages call the file."""

    def __init__(self, name: str, path: Path, encoding: str | None) -> None:
        self.name, self._grids = name, dict[Sheet, Grid]()
        self.sheets, self.guessed_encoding = open_sheets(name, path, encoding)

    def grid(self, sheet: Sheet) -> Grid:
        with _as_load_error(self.name):
            return self._grids[sheet] if sheet in self._grids else self._grids.setdefault(sheet, Grid(self.name, sheet))


def open_sheets(name: str, path: Path, encoding: str | None) -> tuple[list[Sheet], str | None]:
    """A file's sheets, and its encoding if that is a guess."""
    text = guess = None
    with path.open("rb") as file, _as_load_error(name):
        kind = _first_found(SIGNATURES.by_first_bytes, file.read(16).decode("latin-1"))
        if kind == "zip":
            members = zipfile.ZipFile(file).infolist()
            if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
                raise LoadError("workbook_too_large", megabytes=MOST_UNPACKED_BYTES // 2**20)
            kind = _first_found(SIGNATURES.by_members, "\n".join(member.filename for member in members))
        elif kind == "text":
            text, guess = decode_text(name, path.read_bytes(), encoding)
            kind = _first_found(SIGNATURES.by_text, text := without_marks(text))
        if kind.startswith("format_"):
            raise LoadError("unsupported_format", format=Message(kind))
        # A format's libraries are imported only when a file needs them.
        if not (sheets := import_module(f"{__name__}.{kind}").read_sheets(path if text is None else text)):
            raise LoadError("no_readable_sheet")
    return sheets, guess


def _first_found(patterns: dict[str, str], text: str) -> str:
    return next(kind for kind, pattern in patterns.items() if re.search(pattern, text))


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
