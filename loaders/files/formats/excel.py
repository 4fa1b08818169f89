"""Reads Excel's workbooks: xlsx through openpyxl, and xls through xlrd."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from loaders.files.formats.number_formats import formatted_text, is_duration
from loaders.files.sheet import NO_STORED_VALUE, Merge, Row, Sheet, cell_text, error_text, unmerged, without_marks

LONGEST_DURATION_DAYS = 3650
"""A larger number in the format of a time of day is a date whose format hides the day."""


def xls_sheets(path: Path) -> list[Sheet]:
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return error_text(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return cell_text(bool(cell.value))
        if isinstance(cell.value, str):
            return without_marks(cell.value)
        number_format = number_formats.get(cell.xf_index, "")
        if cell.ctype != xlrd.XL_CELL_DATE:
            return formatted_text(cell.value, number_format)
        if cell.value < 1 or (cell.value < LONGEST_DURATION_DAYS and is_duration(number_format)):
            return cell_text(timedelta(cell.value))
        return cell_text(xlrd.xldate_as_datetime(cell.value, book.datemode))

    def rows(sheet: Any) -> Iterator[Row]:
        merges = (Merge(top + 1, bottom, left) for top, bottom, left, _ in sheet.merged_cells)
        return unmerged(enumerate((list(map(text, row)) for row in sheet.get_rows()), start=1), merges)

    book = xlrd.open_workbook(path, logfile=io.StringIO(), ragged_rows=True, formatting_info=True)
    number_formats = {style.xf_index: book.format_map[style.format_key].format_str or "" for style in book.xf_list}
    return [Sheet(partial(rows, sheet), sheet.name, hidden=bool(sheet.visibility)) for sheet in book.sheets()]


def xlsx_sheets(path: Path) -> list[Sheet]:
    def rows(title: str, merges: list[Merge]) -> Iterator[Row]:
        return unmerged(_xlsx_rows(path, title), merges)

    with _open_xlsx(path, values=True) as book:
        return [
            Sheet(partial(rows, sheet.title, _xlsx_merges(sheet)), sheet.title, hidden=sheet.sheet_state != "visible")
            for sheet in book.worksheets
        ]


@contextmanager
def _open_xlsx(path: Path, *, values: bool) -> Iterator[Any]:
    """Opens a workbook for streaming. A formula's cell holds its stored value if `values`, or else the formula."""
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")
    with path.open("rb") as file, closing(openpyxl.load_workbook(file, read_only=True, data_only=values)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # The size that a file declares can be wrong.
        yield book


def _xlsx_merges(sheet: Any) -> list[Merge]:
    """The merged ranges of a sheet, found by a search of its XML.

    They follow the rows in the file, so openpyxl has them only for a workbook that it holds whole in memory.
    """
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:
        ranges = re.findall(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]+(\d+)""", source.read())
    return [Merge(int(top), int(bottom), column_index_from_string(left.decode()) - 1) for left, top, bottom in ranges]


def _xlsx_rows(path: Path, title: str) -> Iterator[Row]:
    """Streams the rows of one sheet, with errors and formulas that have no stored value marked as BROKEN.

    Such a formula looks empty. So at a cell that exists but has no value, a second reading of the sheet, which gives
    formulas, catches up with the first.
    """
    from openpyxl.cell.read_only import EMPTY_CELL

    with _open_xlsx(path, values=True) as book, closing(_formula_rows(path, title)) as formulas:
        for number, cells in enumerate(book[title].iter_rows(), start=1):
            texts = ["" if cell.value is None else _xlsx_text(cell, book.epoch) for cell in cells]
            blanks = [at for at, cell in enumerate(cells) if cell.value is None and cell is not EMPTY_CELL]
            if blanks := [at for at in blanks if cells[at].data_type != "str"]:
                formula_row = next(row for formula_number, row in formulas if formula_number == number)
                for position in (at for at in blanks if formula_row[at] is not None):
                    texts[position] = NO_STORED_VALUE
            yield number, texts


def _xlsx_text(cell: Any, epoch: datetime) -> str:
    if cell.data_type == "e":
        return error_text(cell.value)
    if isinstance(cell.value, str):
        return cell.value
    is_early = isinstance(cell.value, datetime) and (cell.value - epoch).days < LONGEST_DURATION_DAYS
    if is_early and is_duration(cell.number_format):
        from openpyxl.utils.datetime import to_excel

        return cell_text(timedelta(to_excel(cell.value, epoch)))  # type: ignore[no-untyped-call]
    return formatted_text(cell.value, cell.number_format or "")


def _formula_rows(path: Path, title: str) -> Any:
    """Streams the numbered rows of a sheet with formulas in place of values. The file opens only at the first row."""
    with _open_xlsx(path, values=False) as book:
        yield from enumerate(book[title].iter_rows(values_only=True), start=1)
