"""Reads the sheets of a workbook: xlsx through openpyxl, xls through xlrd, and ods through ods.py."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from loaders.errors import LoadError
from loaders.files.ods import ods_sheets
from loaders.files.sheet import BROKEN, Merge, Row, Sheet, cell_text, unmerged

MOST_UNPACKED_BYTES = 512 * 2**20
"""The size limit of a zipped workbook's contents."""


def workbook_sheets(name: str, path: Path) -> list[Sheet]:
    """The sheets of a workbook, whose format is told by its content and not by its extension."""
    if not path.stat().st_size:
        raise LoadError(f"{name} is empty. Save it again.")
    with _as_load_error(name):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                    raise LoadError(f"{name} unpacks to over the limit of {MOST_UNPACKED_BYTES // 2**20} MB.")
                is_ods = "content.xml" in archive.namelist()
            return ods_sheets(name, path) if is_ods else _xlsx_sheets(name, path)
        return _xls_sheets(path)


@contextmanager
def _as_load_error(name: str) -> Iterator[None]:
    """Turns a library's failure into a LoadError that names the file."""
    try:
        yield
    except (LoadError, MemoryError):
        raise
    except Exception as error:  # The libraries raise whatever a damaged file leads them into.
        raise LoadError(
            f"{name} cannot be read as a workbook ({error}). Remove any password, and save it again as xlsx."
        ) from None


def _xls_sheets(path: Path) -> list[Sheet]:
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return f"{BROKEN}holds the error {xlrd.error_text_from_code[cell.value]}"
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            # A value under one day is a time of day, with no date.
            return cell_text(moment if cell.value >= 1 else moment.time())
        return cell_text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    def rows(sheet: Any) -> Iterator[Row]:
        merges = (Merge(top + 1, bottom, left) for top, bottom, left, _ in sheet.merged_cells)
        return unmerged(enumerate((list(map(text, row)) for row in sheet.get_rows()), start=1), merges)

    book = xlrd.open_workbook(path, logfile=io.StringIO(), ragged_rows=True, formatting_info=True)
    return [Sheet(partial(rows, sheet), sheet.name, hidden=bool(sheet.visibility)) for sheet in book.sheets()]


@contextmanager
def _open_xlsx(path: Path, *, values: bool) -> Iterator[Any]:
    """Opens a workbook for streaming. A formula's cell holds its stored value if `values`, or else the formula."""
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")
    with path.open("rb") as file, closing(openpyxl.load_workbook(file, read_only=True, data_only=values)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # The size that a file declares can be wrong.
        yield book


def _xlsx_sheets(name: str, path: Path) -> list[Sheet]:
    def rows(title: str, merges: list[Merge]) -> Iterator[Row]:
        return unmerged(_xlsx_rows(name, path, title), merges)

    with _open_xlsx(path, values=True) as book:
        if not book.worksheets:
            raise LoadError(f"{name} has no sheet that can be read. If it is Strict Open XML, save it as plain xlsx.")
        return [
            Sheet(partial(rows, sheet.title, _xlsx_merges(sheet)), sheet.title, hidden=sheet.sheet_state != "visible")
            for sheet in book.worksheets
        ]


def _xlsx_merges(sheet: Any) -> list[Merge]:
    """The merged ranges of a sheet, found by a search of its XML.

    They follow the rows in the file, so openpyxl has them only for a workbook that it holds whole in memory.
    """
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:
        ranges = re.findall(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]+(\d+)""", source.read())
    return [Merge(int(top), int(bottom), column_index_from_string(left.decode()) - 1) for left, top, bottom in ranges]


def _xlsx_rows(name: str, path: Path, title: str) -> Iterator[Row]:
    """Streams the rows of one sheet, with errors and formulas that have no stored value marked as BROKEN.

    Such a formula looks empty. So at a cell that exists but has no value, a second reading of the sheet, which gives
    formulas, catches up with the first.
    """
    from openpyxl.cell.read_only import EMPTY_CELL

    with _as_load_error(name), _open_xlsx(path, values=True) as book, closing(_formula_rows(path, title)) as formulas:
        formula_row_number = 0
        formula_row: tuple[object, ...] = ()
        for number, cells in enumerate(book[title].iter_rows(), start=1):
            texts = [_zero_padded(cell) or cell_text(cell.value) for cell in cells]
            for position, cell in enumerate(cells):
                if cell.value is None and cell is not EMPTY_CELL and cell.data_type != "str":
                    while formula_row_number < number:
                        formula_row = next(formulas)
                        formula_row_number += 1
                    if formula_row[position] is not None:
                        texts[position] = f"{BROKEN}is a formula with no stored value. Open and save the workbook"
                elif cell.data_type == "e":
                    texts[position] = f"{BROKEN}holds the error {cell.value}"
            yield number, texts


def _formula_rows(path: Path, title: str) -> Any:
    """Streams the rows of one sheet with formulas in place of values. The file opens only at the first row."""
    with _open_xlsx(path, values=False) as book:
        yield from book[title].iter_rows(values_only=True)


def _zero_padded(cell: Any) -> str | None:
    """The text of an integer whose format pads it with zeros, or None for any other cell.

    The number 7 under the format 000 is the code 007 to whoever looks at it.
    """
    if type(cell.value) is int and cell.value >= 0 and re.fullmatch("00+", cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return None
