"""Reads CSV, TSV and the like as a sheet."""

import csv
import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc
from clevercsv import Detector
from pyarrow import csv as arrow_csv

from loaders.errors import LoadError
from loaders.files.formats.cells import column_cells, joined, row_cells
from loaders.files.grid import THREADS
from loaders.files.sheet import Content, Sheet
from loaders.files.values.vocabulary import pattern, regex

DELIMITERS = [",", ";", "\t", "|"]
SAMPLE_CHARACTERS = 32_000
"""How much of a file is looked at to detect its delimiter."""
NO_DELIMITER = "\x1f"
"""The delimiter for a file of one column: a control character that text is not expected to hold."""
MOST_CHARACTERS_IN_A_CELL = 1_000_000
DETECTING = threading.Lock()
"""Sources load side by side, and clevercsv sets a global limit on a cell to the length of the text that it is given."""
CHARACTERS_PER_BLOCK = 2**19
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
Tidy = tuple[pa.Table, int, int]
"""The cells of a block of lines, and how many rows and columns it has."""


def read_sheets(text: str) -> list[Sheet]:
    text = text.removesuffix("\x1a")  # The end-of-file mark of DOS.
    if declared := pattern("delimiter_line").match(text):
        text, delimiter = "\n" + text[declared.end() :], declared[1]
    else:
        with DETECTING:
            dialect = Detector().detect(text[:SAMPLE_CHARACTERS], delimiters=DELIMITERS)
        delimiter = (dialect and dialect.delimiter) or NO_DELIMITER
    return [Sheet(lambda: _Lines(text, delimiter).content(), delimiter=delimiter)]


class _Lines:
    """The lines of a text, read a block at a time: by Arrow where the block is tidy, and otherwise row by row."""

    def __init__(self, text: str, delimiter: str) -> None:
        self.text, self.delimiter = text, delimiter
        self.offset, self.line = 0, 1
        """Where the next row starts."""
        self.numbers, self.lengths = list[int](), list[int]()
        self.fields = {"delimiter": re.escape(delimiter), "space": "[ ]*+" if delimiter == "\t" else r"[ \t]*+"}

    def content(self) -> Content:
        pool, ends = ThreadPoolExecutor(THREADS), [0]
        while ends[-1] < len(self.text):
            ends.append(self.text.find("\n", ends[-1] + CHARACTERS_PER_BLOCK) + 1 or len(self.text))
        try:
            cells = joined(self._cells(ends, pool.map(self._tidy_block, ends, ends[1:])))
        finally:
            pool.shutdown(cancel_futures=True)
        return Content(cells, lines=[pa.array(each, pa.int32()) for each in (self.numbers, self.lengths)])

    def _cells(self, ends: list[int], tidy_blocks: Iterator[Tidy | None]) -> Iterator[pa.Table]:
        for (start, end), tidy in zip(pairwise(ends), tidy_blocks, strict=True):
            rows_above = len(self.numbers)
            # A cell with line breaks in it can reach into the next block.
            if tidy and self.offset == start:
                cells, height, width = tidy
                self.numbers += range(self.line, self.line + height)
                self.lengths += [width] * height
                self.offset, self.line = end, self.line + height
                yield cells.set_column(0, "row", pc.add(cells["row"], pa.scalar(rows_above, pa.int32())))
            else:
                yield from row_cells(self._rows(end), rows_above + 1)

    def _tidy_block(self, start: int, end: int) -> Tidy | None:
        """None unless each line is a row by the standard, and all are equally long."""
        block, standard = self.text[start:end].encode(), regex("standard_rows").format(**self.fields)
        if self.delimiter in DELIMITERS and pc.match_substring_regex(pa.scalar(block), standard).as_py():
            names = (f"f{position}" for position in range(block.partition(b"\n")[0].count(ord(self.delimiter)) + 1))
            reading = arrow_csv.ReadOptions(autogenerate_column_names=True, use_threads=False)
            parsing = arrow_csv.ParseOptions(delimiter=self.delimiter, ignore_empty_lines=False)
            as_text = arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
            with suppress(pa.ArrowInvalid):
                table = arrow_csv.read_csv(pa.py_buffer(block), reading, parsing, as_text)
                return column_cells([column.combine_chunks() for column in table.columns], 1), *table.shape
        return None

    def _rows(self, end: int) -> Iterator[list[str]]:
        """Reads each row that starts before `end` by the standard, or failing that as loose cells."""
        csv.field_size_limit(MOST_CHARACTERS_IN_A_CELL)
        reader = csv.reader(iter(self._next_line, ""), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        while (start := self.offset) < end:
            self.numbers.append(self.line)
            try:
                cells = next(reader)
            except csv.Error:
                cells = self._loose_row(start)
                self.line = self.numbers[-1] + len(LINE.findall(self.text, start, self.offset))
                reader = csv.reader(iter(self._next_line, ""), reader.dialect)
            self.lengths.append(len(cells))
            yield cells

    def _next_line(self) -> str:
        line = match[0] if (match := LINE.match(self.text, self.offset)) else ""
        self.offset, self.line = self.offset + len(line), self.line + 1
        return line

    def _loose_row(self, start: int) -> list[str]:
        loose_cell, cells = re.compile(regex("loose_cell").format(**self.fields), re.VERBOSE), []
        while (cell := loose_cell.match(self.text, start)) and len(cell[0]) <= MOST_CHARACTERS_IN_A_CELL:
            if cell["backslashed"]:
                cells.append(re.sub(r'\\(["\\])', r"\1", cell["backslashed"]))
            else:
                cells.append((cell["doubled"] or "").replace('""', '"') or cell["unescaped"] or cell["bare"] or "")
            self.offset = start = cell.end()
            if not cell["more"]:
                return cells
        raise LoadError("quote_never_closed", row=self.numbers[-1], limit=MOST_CHARACTERS_IN_A_CELL)
