"""The reader of tables in workbooks and text files. It finds the header, and parses the cells under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Table
from loaders.errors import ACCEPT_LOSS, LoadError
from loaders.files.folder import FileReader
from loaders.files.header import Header, find_header
from loaders.files.sheet import BROKEN, MERGED, Row, Sheet, shown
from loaders.files.spelling import CellParser, ColumnCells
from loaders.files.totals import total_rows
from loaders.landing.extract import FAULT, PLACE, keyed_hash
from loaders.landing.raw_table import RawTable

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
"""The extensions of workbooks. A file with any other is read as delimited text."""
ROWS_PER_BATCH = 50_000
MERGED_NUMBER = "is a number merged over several rows, which could count once or in each. Unmerge it"
ERROR_TEXT = r"^(#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!))$"
"""Matches what a spreadsheet writes for an error when it saves as text."""


def open_sheets(name: str, path: Path, encoding: str | None) -> list[Sheet]:
    """The sheets of a workbook, or a text file as one sheet. `name` is what messages call the file."""
    from loaders.files.delimited import delimited_sheet
    from loaders.files.workbooks import workbook_sheets

    return workbook_sheets(name, path) if path.suffix.lower() in WORKBOOKS else [delimited_sheet(name, path, encoding)]


@dataclass(frozen=True)
class Body:
    """The rows under a header, as arrays of text with one element for each row."""

    row_numbers: pa.Array
    overflows: pa.Array
    """The first filled cell past the header's last column, or NULL. Only text files have any."""
    columns: dict[str, pa.Array]
    """The cells of each column, by our name for it. Empty cells are NULL."""
    merged: dict[str, pa.Array]
    """For each column, whether each cell has its value from a merge with the row above."""


def read_body(header: Header) -> Body:
    """Reads the rows under a header, leaving out blank rows and repeats of the header."""
    width = len(header.cells)

    def is_data(row: Row) -> bool:
        number, cells = row
        if number <= header.row_number or not "".join(cells).strip():
            return False
        # Comparing the first cell alone is quick, and settles nearly every row.
        return width == 1 or shown(cells[0]) != header.cells[0] or list(map(shown, cells)) != header.cells

    rows = filter(is_data, header.sheet.rows())
    chunks = []
    while chunk := list(islice(rows, ROWS_PER_BATCH)):
        chunks.append(_as_arrays(chunk, header))
    chunks = chunks or [_as_arrays([], header)]
    row_numbers, overflows, *cell_arrays = (pa.concat_arrays(list(parts)) for parts in zip(*chunks, strict=True))
    columns = dict(zip(header.positions, cell_arrays, strict=True))
    merged = {name: pc.starts_with(cells, MERGED) for name, cells in columns.items()}
    return Body(row_numbers, overflows, {name: _tidy(cells) for name, cells in columns.items()}, merged)


def _as_arrays(rows: list[Row], header: Header) -> list[pa.Array]:
    """Some rows as arrays: their numbers, their overflows, and then the cells of each of the header's columns."""
    width = len(header.cells)
    # Overflows matter only in text, where one delimiter too many moves all that follow it. A sheet's cells stay put.
    is_text_file = not header.sheet.name
    row_numbers = [str(number) for number, _ in rows]
    overflows = [next(filter(str.strip, cells[width:]), None) if is_text_file else None for _, cells in rows]
    columns = (
        [cells[position] if position < len(cells) else "" for _, cells in rows]
        for position in header.positions.values()
    )
    return [pa.array(texts, pa.string()) for texts in (row_numbers, overflows, *columns)]


def _tidy(cells: pa.Array) -> pa.Array:
    """Evens out white space, drops the MERGED mark, marks error texts as BROKEN, and makes empty cells NULL."""
    cells = pc.replace_substring(pc.replace_substring(cells, "\r\n", "\n"), "\N{NO-BREAK SPACE}", " ")
    cells = pc.utf8_trim_whitespace(pc.utf8_ltrim(cells, MERGED))
    cells = pc.replace_substring_regex(cells, ERROR_TEXT, rf"{BROKEN}holds the error \1")
    return pc.if_else(pc.equal(cells, ""), None, cells)


class TableFileReader(FileReader):
    """Reads a table from each of a source's workbooks or text files."""

    is_edited_by_hand = True

    def batches(self, table: Table, raw: RawTable) -> Iterator[pa.Table]:
        present: set[str] = set()
        for name, path in self.files.items():
            header = find_header(name, open_sheets(name, path, self.options.encoding), table, self.options.sheet)
            present |= header.positions.keys()
            rows = self._rows(name, table, header)
            for start in range(0, rows.num_rows, ROWS_PER_BATCH):
                yield rows.slice(start, ROWS_PER_BATCH)
        for column in table.columns:
            if column.name not in present and raw.has_values(column.name):
                raise LoadError(f"{self.options.path} no longer has the column {column.source_name!r}. {ACCEPT_LOSS}")

    def _rows(self, name: str, table: Table, header: Header) -> pa.Table:
        """One file's rows for the landing step, each with its place and the first of its faults, if it has any."""
        body = read_body(header)
        faults = [
            pc.binary_join_element_wise('the row has more cells than the header, from "', body.overflows, '"', "")
        ]
        columns = []
        for column_name, values in body.columns.items():
            column = table.column(column_name)
            is_broken = pc.starts_with(values, BROKEN)
            reason = pc.binary_join_element_wise(column.source_name, pc.utf8_ltrim(values, BROKEN), " ")
            faults.append(pc.if_else(is_broken, reason, None))
            cells = ColumnCells(column, pc.if_else(is_broken, None, values), self.options.decimal)
            if cells.is_number:
                faults.append(pc.if_else(body.merged[column_name], f"{column.source_name} {MERGED_NUMBER}", None))
            columns.append(cells)

        parser = CellParser(name, body.row_numbers, self.options, comma_separated=header.sheet.comma_separated)
        parsed = {cells.column.name: parser.parse(cells, columns) for cells in columns}
        parsed |= self._keyed_hashes(table, parsed)
        if totals := total_rows(table, parsed):
            is_total = pc.is_in(body.row_numbers, body.row_numbers.take(totals))
            faults.insert(0, pc.if_else(is_total, "the row is the total of the others", None))
        place = pc.binary_join_element_wise(f"{name} row", body.row_numbers, " ")
        return pa.table(parsed | {PLACE: place, FAULT: pc.coalesce(*faults)})

    def _keyed_hashes(self, table: Table, columns: dict[str, pa.Array]) -> dict[str, pa.Array]:
        """The hashes that replace the values of the columns that ask for a keyed hash."""
        hashed = {}
        for column in table.columns:
            if column.keyed_hash and column.name in columns:
                hashes = (keyed_hash(self.settings.hash_key, value) for value in columns[column.name].to_pylist())
                hashed[column.name] = pa.array(hashes, pa.string())
        return hashed
