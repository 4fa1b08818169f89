"""Workbooks: xlsx through openpyxl, and xls and ods through pandas."""

import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

from loaders.errors import LoadError
from loaders.files.sheet import BROKEN, TYPED, Row, Sheet

MOST_UNPACKED_BYTES = 512 * 2**20
MOST_ODS_CELLS = 5_000_000
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def workbook_sheets(name: str, path: Path) -> list[Sheet]:
    if not path.stat().st_size:
        raise LoadError(f"{name} is empty. Save it again.")
    with _failures(name):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                    raise LoadError(f"{name} unpacks to over the limit of {MOST_UNPACKED_BYTES // 2**20} MB.")
                if "content.xml" not in archive.namelist():
                    return _xlsx_sheets(name, path)
                _refuse_a_vast_ods(name, archive)
        return _pandas_sheets(path)


@contextmanager
def _failures(name: str) -> Iterator[None]:
    try:
        yield
    except (LoadError, MemoryError):
        raise
    except Exception as error:  # The libraries raise whatever a damaged file leads them into.
        raise LoadError(
            f"{name} cannot be read as a workbook ({error}). Remove any password, and save it again as xlsx."
        ) from None


def _cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value
        case bool():
            return str(value).upper()
        case float() if not math.isfinite(value):
            return f"{BROKEN}holds an error"
        case float():
            # A spreadsheet keeps 15 digits. What lies beyond them is noise from binary fractions.
            return f"{TYPED}{Decimal(f'{value:.15g}'):f}"
        case datetime() if value.time() == time():
            return f"{TYPED}{value.date()}"
    return f"{TYPED}{value}"


def _pandas_sheets(path: Path) -> list[Sheet]:
    import pandas as pd

    def rows(frame: pd.DataFrame) -> Iterator[Row]:
        return enumerate(([_cell_text(value) for value in row] for row in frame.itertuples(index=False)), start=1)

    frames = pd.read_excel(path, sheet_name=None, header=None, dtype=object, na_filter=False)
    return [Sheet(partial(rows, frame), str(title)) for title, frame in frames.items()]


def _refuse_a_vast_ods(name: str, archive: zipfile.ZipFile) -> None:
    """A few bytes of ods can ask for a row or a cell to be repeated a million times."""
    cells = height = width = 0
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{ODS}table":
            height = width = 0
        elif element.tag == f"{ODS}table-row":
            height += int(element.get(f"{ODS}number-rows-repeated", 1))
            column = 0
            for cell in element:
                column += int(cell.get(f"{ODS}number-columns-repeated", 1))
                if len(cell) or any(key.endswith("value-type") for key in cell.attrib):
                    width = max(width, column)
                    cells = max(cells, height * width)
            element.clear()
        if cells > MOST_ODS_CELLS:
            raise LoadError(f"{name} has over the limit of {MOST_ODS_CELLS:,} cells for ods. Save it as xlsx or CSV.")


@contextmanager
def _open_xlsx(path: Path, *, values: bool) -> Iterator[Any]:
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")
    with path.open("rb") as file, closing(openpyxl.load_workbook(file, read_only=True, data_only=values)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # The size that a file declares can be wrong.
        yield book


def _xlsx_sheets(name: str, path: Path) -> list[Sheet]:
    with _open_xlsx(path, values=True) as book:
        if not book.worksheets:
            raise LoadError(f"{name} has no sheet that can be read. If it is Strict Open XML, save it as plain xlsx.")
        return [
            Sheet(partial(_xlsx_rows, name, path, sheet.title), sheet.title, hidden=sheet.sheet_state != "visible")
            for sheet in book.worksheets
        ]


def _xlsx_rows(name: str, path: Path, title: str) -> Iterator[Row]:
    """A formula with no stored value looks empty, so a second reading follows the first wherever a cell is."""
    from openpyxl.cell.read_only import EMPTY_CELL

    with _failures(name), _open_xlsx(path, values=True) as book, closing(_formula_rows(path, title)) as formulas:
        followed = 0
        formula_row: tuple[object, ...] = ()
        for number, cells in enumerate(book[title].iter_rows(), start=1):
            texts = [_zero_padded(cell) or _cell_text(cell.value) for cell in cells]
            for position, cell in enumerate(cells):
                if cell.value is None and cell is not EMPTY_CELL and cell.data_type != "str":
                    while followed < number:
                        formula_row, followed = next(formulas), followed + 1
                    if formula_row[position] is not None:
                        texts[position] = f"{BROKEN}is a formula with no stored value. Open and save the workbook"
                elif cell.data_type == "e":
                    texts[position] = f"{BROKEN}holds the error {cell.value}"
            yield number, texts


def _formula_rows(path: Path, title: str) -> Any:
    with _open_xlsx(path, values=False) as book:
        yield from book[title].iter_rows(values_only=True)


def _zero_padded(cell: Any) -> str | None:
    """The number 7 under the format 000 is the code 007 to whoever looks at it."""
    if type(cell.value) is int and cell.value >= 0 and re.fullmatch("00+", cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return None
