"""Reads CSV, TSV and the like as a sheet."""

import csv
import re
import threading
from collections.abc import Iterator
from functools import partial

from loaders.errors import LoadError
from loaders.files.sheet import Row, Sheet
from loaders.files.values.vocabulary import pattern, regex

DELIMITERS = [",", ";", "\t", "|"]
SAMPLE_CHARACTERS = 32_000
"""How much of a file is looked at to detect its delimiter."""
NO_DELIMITER = "\x1f"
"""The delimiter for a file of one column: a control character that text is not expected to hold."""
MOST_CHARACTERS_IN_A_CELL = 1_000_000
DETECTING = threading.Lock()
"""Sources load side by side, and clevercsv sets a global limit on a cell to the length of the text that it is given."""
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def delimited_sheet(name: str, text: str) -> Sheet:
    """A text as a sheet. A row's number is that of the line on which it starts."""
    text = text.removesuffix("\x1a")  # The end-of-file mark of DOS.
    if declared := pattern("delimiter_line").match(text):
        text, delimiter = "\n" + text[declared.end() :], declared[1]
    else:
        delimiter = _detect_delimiter(text)
    return Sheet(partial(_rows, name, text, delimiter), delimiter=delimiter)


def _detect_delimiter(text: str) -> str:
    from clevercsv import Detector

    with DETECTING:
        dialect = Detector().detect(text[:SAMPLE_CHARACTERS], delimiters=DELIMITERS)
    return (dialect and dialect.delimiter) or NO_DELIMITER


def _rows(name: str, text: str, delimiter: str) -> Iterator[Row]:
    """Reads each row by the standard, or failing that with the pattern loose_cell."""
    offset, line_number = 0, 1

    def lines() -> Iterator[str]:
        nonlocal offset, line_number
        while line := LINE.match(text, offset):
            offset, line_number = line.end(), line_number + 1
            yield line[0]

    csv.field_size_limit(MOST_CHARACTERS_IN_A_CELL)
    space = "[ ]*+" if delimiter == "\t" else r"[ \t]*+"
    loose_cell = re.compile(regex("loose_cell").format(delimiter=re.escape(delimiter), space=space), re.VERBOSE)
    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while offset < len(text):
        row_start, row_number = offset, line_number
        try:
            cells = next(reader)
        except csv.Error:
            cells, offset = _loose_row(name, row_number, text, row_start, loose_cell)
            line_number = row_number + len(LINE.findall(text, row_start, offset))
            reader = csv.reader(lines(), reader.dialect)
        yield row_number, cells


def _loose_row(name: str, row: int, text: str, offset: int, loose_cell: re.Pattern[str]) -> tuple[list[str], int]:
    """The cells of the row that starts at `offset`, and the offset of the next row."""
    cells = []
    while (cell := loose_cell.match(text, offset)) and len(cell[0]) <= MOST_CHARACTERS_IN_A_CELL:
        if cell["backslashed"]:
            cells.append(re.sub(r'\\(["\\])', r"\1", cell["backslashed"]))
        else:
            cells.append((cell["doubled"] or "").replace('""', '"') or cell["unescaped"] or cell["bare"] or "")
        offset = cell.end()
        if not cell["more"]:
            return cells, offset
    raise LoadError("quote_never_closed", file=name, row=row, limit=MOST_CHARACTERS_IN_A_CELL)
