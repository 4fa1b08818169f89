"""Reads the workbooks of Excel 97 to 2003, through xlrd."""

import io
from datetime import timedelta
from pathlib import Path
from typing import Any

import xlrd

from loaders.files.formats.cells import SheetBuilder
from loaders.files.formats.number_formats import formatted_text, is_duration
from loaders.files.sheet import BROKEN, MOST_CELLS, Sheet, cell_text, without_marks


def read_sheets(path: Path) -> list[Sheet]:
    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return f"{BROKEN}{xlrd.error_text_from_code[cell.value]}"
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return cell_text(bool(cell.value))
        if isinstance(cell.value, str):
            return without_marks(cell.value)
        number_format = number_formats.get(cell.xf_index, "")
        if cell.ctype != xlrd.XL_CELL_DATE or is_duration(cell.value, number_format):
            return formatted_text(cell.value, number_format)
        return cell_text(
            timedelta(cell.value) if cell.value < 1 else xlrd.xldate_as_datetime(cell.value, book.datemode)
        )

    book = xlrd.open_workbook(path, logfile=io.StringIO(), ragged_rows=True, formatting_info=True)
    builder = SheetBuilder(MOST_CELLS)
    number_formats = {style.xf_index: book.format_map[style.format_key].format_str or "" for style in book.xf_list}
    for sheet in book.sheets():
        heights = {(top + 1, left): bottom - top for top, bottom, left, _ in sheet.merged_cells}
        for row, cells in enumerate(sheet.get_rows(), start=1):
            for position, cell in enumerate(cells):
                builder.put(text(cell), row, position, heights.get((row, position), 1))
        builder.end_sheet(sheet.name, hidden=bool(sheet.visibility))
    return builder.sheets
