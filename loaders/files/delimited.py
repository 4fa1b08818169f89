"""Reads a CSV, TSV or txt file as a sheet, detecting its encoding and its delimiter."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, tee
from pathlib import Path

import chardet
from clevercsv import Detector

from loaders.errors import LoadError
from loaders.files.sheet import Row, Sheet

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *(f"cp{n}" for n in range(1250, 1258))]
"""The encodings that can be detected. Any other must be set with `encoding`."""
ENCODING_WEIGHTS: dict[str | None, float] = {"Windows-1252": 1.25}
"""Factors on the detector's confidence.

A few accented letters can fit two code pages equally well. The Western one is by far the commonest.
"""
DELIMITERS = [",", ";", "\t", "|"]
SAMPLE_CHARACTERS = 32_000
"""How much of a file is looked at to detect its delimiter."""
DELIMITER_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*[\r\n]', re.IGNORECASE)
"""Matches a first line such as sep=; by which a file tells Excel its delimiter."""
NO_DELIMITER = "\x1f"
"""The delimiter for a file of one column: a control character that text is not expected to hold."""
MOST_CHARACTERS_IN_A_CELL = 1_000_000


def read_text(name: str, path: Path, encoding: str | None) -> str:
    """A file's text, without any byte order mark. The encoding is detected unless one is given."""
    content = path.read_bytes()
    encoding = encoding or _detect_encoding(content)
    if not encoding:
        raise LoadError(f"{name} is not a text file. Save it as CSV or xlsx, or set encoding: for its source.")
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise LoadError(f"{name} cannot be read as {encoding} ({error}). Set encoding: for its source.") from None


def _detect_encoding(content: bytes) -> str | None:
    """The likeliest encoding, judged by the whole file, or None if it is not text."""
    guesses = chardet.detect_all(content, True, max_bytes=len(content) or 1, include_encodings=ENCODINGS)
    best = max(guesses, key=lambda guess: guess["confidence"] * ENCODING_WEIGHTS.get(guess["encoding"], 1))
    return best["encoding"]


def _detect_delimiter(text: str) -> str:
    dialect = Detector().detect(text[:SAMPLE_CHARACTERS], delimiters=DELIMITERS)
    return (dialect and dialect.delimiter) or NO_DELIMITER


def delimited_sheet(name: str, path: Path, encoding: str | None) -> Sheet:
    """A text file as a sheet. A row's number is that of the line on which it starts."""
    # NUL characters and the end-of-file mark of DOS are dropped.
    text = read_text(name, path, encoding).removesuffix("\x1a").replace("\0", "")
    declared = DELIMITER_LINE.match(text)
    delimiter = declared[1] if declared else _detect_delimiter(text)
    content = text.encode()

    def rows() -> Iterator[Row]:
        csv.field_size_limit(MOST_CHARACTERS_IN_A_CELL)
        lines, lines_copy = tee(io.TextIOWrapper(io.BytesIO(content), "utf-8", newline=""))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                # A row that runs past its line is parsed again, strictly, which raises if its quotes are faulty.
                # So a stray quote is read as a spreadsheet reads it, unless it would swallow the rows after it.
                row_lines = list(islice(lines_copy, reader.line_num + 1 - line))
                if len(row_lines) > 1 or (cells and cells[-1].endswith(("\n", "\r"))):
                    list(csv.reader(row_lines, reader.dialect, strict=True))
                if not (declared and line == 1):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise LoadError(
                f"{name} row {line}: a quote is never closed, or a cell is longer than"
                f" {MOST_CHARACTERS_IN_A_CELL:,} characters ({error})."
            ) from None

    return Sheet(rows, comma_separated=delimiter == ",")
