"""CSV, TSV and txt files."""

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
# A few accented letters can fit two code pages equally well. The Western one is by far the commonest.
ODDS: dict[str | None, float] = {"Windows-1252": 1.25}
DELIMITERS = [",", ";", "\t", "|"]
SAMPLE_CHARACTERS = 32_000
MOST_CHARACTERS_IN_A_CELL = 1_000_000


def read_text(name: str, path: Path, encoding: str | None) -> str:
    content = path.read_bytes()
    guesses = (
        [] if encoding else chardet.detect_all(content, True, max_bytes=len(content) or 1, include_encodings=ENCODINGS)
    )
    encoding = encoding or max(guesses, key=lambda each: each["confidence"] * ODDS.get(each["encoding"], 1))["encoding"]
    if not encoding:
        raise LoadError(f"{name} is not a text file. Save it as CSV or xlsx, or set encoding: for its source.")
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise LoadError(f"{name} cannot be read as {encoding} ({error}). Set encoding: for its source.") from None


def delimited_sheet(name: str, path: Path, encoding: str | None) -> Sheet:
    text = read_text(name, path, encoding).removesuffix("\x1a").replace("\0", "")
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*[\r\n]', text, re.IGNORECASE):
        delimiter = declared[1]
    else:
        dialect = Detector().detect(text[:SAMPLE_CHARACTERS], delimiters=DELIMITERS)
        delimiter = (dialect and dialect.delimiter) or ""
    content = text.encode()

    def rows() -> Iterator[Row]:
        csv.field_size_limit(MOST_CHARACTERS_IN_A_CELL)
        lines, again = tee(io.TextIOWrapper(io.BytesIO(content), "utf-8", newline=""))
        reader = csv.reader(lines, delimiter=delimiter or "\x1f", skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                # A stray quote is read as a spreadsheet reads it, unless it would swallow the rows after it.
                own_lines = list(islice(again, reader.line_num + 1 - line))
                if len(own_lines) > 1 or (cells and cells[-1].endswith(("\n", "\r"))):
                    list(csv.reader(own_lines, reader.dialect, strict=True))
                if not (declared and line == 1):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise LoadError(
                f"{name} row {line}: a quote is never closed, or a cell is longer than"
                f" {MOST_CHARACTERS_IN_A_CELL:,} characters ({error})."
            ) from None

    return Sheet(rows, comma_separated=delimiter == ",")
