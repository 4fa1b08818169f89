"""Tables in workbooks and text files."""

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
from loaders.files.spelling import CellParser, Cells
from loaders.files.totals import total_rows
from loaders.landing.extract import FAULT, PLACE, keyed_hash
from loaders.landing.raw_table import RawTable

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
ROWS_PER_BATCH = 50_000
MERGED_NUMBER = "is a number merged over several rows, which could count once or in each. Unmerge it"
# What a spreadsheet writes for an error when it saves as text.
ERROR_TEXT = r"^(#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!))$"


def open_sheets(name: str, path: Path, encoding: str | None) -> list[Sheet]:
    from loaders.files.delimited import delimited_sheet
    from loaders.files.workbooks import workbook_sheets

    return workbook_sheets(name, path) if path.suffix.lower() in WORKBOOKS else [delimited_sheet(name, path, encoding)]


@dataclass(frozen=True)
class Body:
    """The rows under a header."""

    row_numbers: pa.Array
    overflows: pa.Array
    """For a row with more cells than the header, the first of those."""
    columns: dict[str, pa.Array]
    merged: dict[str, pa.Array]
    """Which of those cells have their value from the row above."""


def read_body(header: Header) -> Body:
    width = len(header.cells)

    def is_data(row: Row) -> bool:
        number, cells = row
        if number <= header.row_number or not "".join(cells).strip():
            return False
        return width == 1 or shown(cells[0]) != header.cells[0] or list(map(shown, cells)) != header.cells

    # A sheet's cells keep their columns. In text, one delimiter too many moves all that follow it.
    shifts = not header.sheet.name
    rows = filter(is_data, header.sheet.rows())
    chunks = []
    while chunk := list(islice(rows, ROWS_PER_BATCH)):
        overflows = [next(filter(str.strip, cells[width:]), None) if shifts else None for _, cells in chunk]
        texts = ([cells[at] if at < len(cells) else "" for _, cells in chunk] for at in header.positions.values())
        arrays = [pa.array(column, pa.string()) for column in ([str(n) for n, _ in chunk], overflows, *texts)]
        chunks.append(arrays)
    joined = [
        pa.concat_arrays([arrays[index] for arrays in chunks] or [pa.array([], pa.string())])
        for index in range(2 + len(header.positions))
    ]
    columns = dict(zip(header.positions, joined[2:], strict=True))
    merged = {name: pc.starts_with(cells, MERGED) for name, cells in columns.items()}
    return Body(joined[0], joined[1], {name: _tidy(cells) for name, cells in columns.items()}, merged)


def _tidy(cells: pa.Array) -> pa.Array:
    cells = pc.replace_substring(pc.replace_substring(cells, "\r\n", "\n"), "\N{NO-BREAK SPACE}", " ")
    cells = pc.utf8_trim_whitespace(pc.utf8_ltrim(cells, MERGED))
    cells = pc.replace_substring_regex(cells, ERROR_TEXT, rf"{BROKEN}holds the error \1")
    return pc.if_else(pc.equal(cells, ""), None, cells)


class TableFileReader(FileReader):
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
        body = read_body(header)
        extra = pc.binary_join_element_wise('the row has more cells than the header, from "', body.overflows, '"', "")
        faults, columns = [extra], []
        for column_name, values in body.columns.items():
            column = table.column(column_name)
            broken = pc.starts_with(values, BROKEN)
            reason = pc.binary_join_element_wise(column.source_name, pc.utf8_ltrim(values, BROKEN), " ")
            faults.append(pc.if_else(broken, reason, None))
            columns.append(Cells(column, pc.if_else(broken, None, values), self.options.decimal))
            if columns[-1].is_number:
                faults.append(pc.if_else(body.merged[column_name], f"{column.source_name} {MERGED_NUMBER}", None))

        parser = CellParser(name, body.row_numbers, self.options, comma_separated=header.sheet.comma_separated)
        rows = {cells.column.name: parser.parse(cells, columns) for cells in columns}
        for column in table.columns:
            if column.keyed_hash and column.name in rows:
                hashes = (keyed_hash(self.settings.hash_key, value) for value in rows[column.name].to_pylist())
                rows[column.name] = pa.array(hashes, pa.string())
        if totals := total_rows(table, rows):
            is_total = pc.is_in(body.row_numbers, body.row_numbers.take(totals))
            faults.insert(0, pc.if_else(is_total, "the row is the total of the others", None))
        place = pc.binary_join_element_wise(f"{name} row", body.row_numbers, " ")
        return pa.table(rows | {PLACE: place, FAULT: pc.coalesce(*faults)})
