"""Reads an OpenDocument spreadsheet straight from its XML.

pandas has two engines for the format. calamine shows an error as an empty cell. odfpy unfolds every repeat, past any
limit, and drops merges and currencies.
"""

import re
from datetime import datetime, timedelta
from functools import partial
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from loaders.errors import LoadError
from loaders.files.sheet import (
    MOST_MARKUP_CELLS,
    NO_STORED_VALUE,
    Merge,
    Row,
    Sheet,
    cell_text,
    error_text,
    stored_number,
    unmerged,
)

DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")

# The XML namespaces, as ElementTree puts them before a name.
TABLE, OFFICE, TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office", "text"))


def ods_sheets(name: str, content: IO[bytes]) -> list[Sheet]:
    """Reads every sheet of a file's content.xml into memory."""
    sheets: list[Sheet] = []
    rows: list[Row] = []
    merges: list[Merge] = []
    row_number, cells_left = 1, MOST_MARKUP_CELLS
    for _, element in iterparse(content):
        if element.tag == f"{TABLE}table-row":
            cells, row_merges = _read_row(name, element, row_number, cells_left)
            merges += row_merges
            repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
            cells_left -= len(cells) * repeats
            if cells_left < 0:
                raise LoadError("too_many_cells", file=name, limit=MOST_MARKUP_CELLS)
            rows += [(row_number + repeat, cells) for repeat in range(repeats if cells else 1)]
            row_number += repeats
            element.clear()
        elif element.tag == f"{TABLE}table":
            sheets.append(Sheet(partial(unmerged, rows, merges), element.get(f"{TABLE}name", "Sheet1")))
            rows, merges, row_number = [], [], 1
    return sheets


def _read_row(name: str, row: Element, row_number: int, most_cells: int) -> tuple[list[str], list[Merge]]:
    """A row's cells as far as the last that is filled, and the downward merges that start in it."""
    cells: list[str] = []
    merges = []
    end = 0
    for cell in row:
        start = end
        end += int(cell.get(f"{TABLE}number-columns-repeated", 1))
        if text := _text(cell):
            if end > most_cells:
                raise LoadError("too_many_cells", file=name, limit=MOST_MARKUP_CELLS)
            cells += [""] * (start - len(cells)) + [text] * (end - start)
            if (spanned := int(cell.get(f"{TABLE}number-rows-spanned", 1))) > 1:
                merges.append(Merge(row_number, row_number + spanned - 1, start))
    return cells, merges


def _text(cell: Element) -> str:
    """A cell's text, with the marks of sheet.py. A stored number or date wins over the text that is displayed."""
    displayed = "\n".join(map(_paragraph, cell.findall(f"{TEXT}p")))
    value_types = [value for key, value in cell.attrib.items() if key.endswith("}value-type")]
    if "error" in value_types:
        return error_text(displayed)
    if value := cell.get(f"{OFFICE}value"):
        # A number that is shown with leading zeros is a code.
        if re.fullmatch(r"0\d+", displayed) and displayed.lstrip("0") == value:
            return displayed
        return cell_text(stored_number(value), cell.get(f"{OFFICE}currency"))
    if value := cell.get(f"{OFFICE}date-value"):
        return cell_text(datetime.fromisoformat(value))
    if duration := DURATION.fullmatch(cell.get(f"{OFFICE}time-value", "")):
        sign, hours, minutes, seconds = duration.groups()
        length = timedelta(hours=int(hours), minutes=int(minutes), seconds=float(seconds))
        return cell_text(-length if sign else length)
    if cell.get(f"{TABLE}formula") and not value_types and cell.find(f"{TEXT}p") is None:
        return NO_STORED_VALUE
    return displayed


def _paragraph(element: Element) -> str:
    """The text of an element and its children, with the elements that stand for white space written out."""
    spaces = " " * min(int(element.get(f"{TEXT}c", 1)), 1000)
    white_space = {f"{TEXT}s": spaces, f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}
    text = white_space.get(element.tag, element.text or "")
    return text + "".join(_paragraph(child) + (child.tail or "") for child in element)
