"""Reads the workbooks of Excel 97 to 2003 through xlrd, which unlike calamine gives their number formats."""

import io
from collections import defaultdict
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import xlrd

from loaders.files.formats.cells import Marked, joined, row_cells
from loaders.files.formats.number_formats import formatted_text, is_duration
from loaders.files.sheet import BROKEN, Content, Sheet


def read_sheets(path: Path) -> list[Sheet]:
    def value(cell: Any) -> object:
        number_format = number_formats.get(cell.xf_index, "")
        if cell.ctype == xlrd.XL_CELL_DATE and not is_duration(cell.value, number_format):
            return timedelta(cell.value) if cell.value < 1 else xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            return Marked(formatted_text(cell.value, number_format))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return Marked(BROKEN + xlrd.error_text_from_code[cell.value])
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    def read(sheet: Any) -> Content:
        merges: dict[int, dict[int, int]] = defaultdict(dict)
        for top, bottom, left, _ in sheet.merged_cells:
            merges[left][top + 1] = bottom
        return Content(joined(row_cells(list(map(value, row)) for row in sheet.get_rows())), merges)

    book = xlrd.open_workbook(path, logfile=io.StringIO(), ragged_rows=True, formatting_info=True)
    number_formats = {style.xf_index: book.format_map[style.format_key].format_str or "" for style in book.xf_list}
    return [Sheet(partial(read, sheet), sheet.name, hidden=bool(sheet.visibility)) for sheet in book.sheets()]
