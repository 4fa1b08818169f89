"""Reads an OpenDocument spreadsheet straight from its XML.

The libraries for the format show an error as an empty cell, or unfold every repeat.
"""

import zipfile
from datetime import datetime
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from loaders.errors import LoadError
from loaders.files.sheet import BROKEN, Merge, Row, Sheet, cell_text, unmerged

MOST_CELLS = 5_000_000
"""The size limit of a workbook. A few bytes can ask for a row or a cell to be repeated a million times."""

# The XML namespaces, as ElementTree puts them before a name.
TABLE, OFFICE, TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office", "text"))


def ods_sheets(name: str, path: Path) -> list[Sheet]:
    """Reads every sheet into memory, leaving out empty rows."""
    sheets: list[Sheet] = []
    rows: list[Row] = []
    merges: list[Merge] = []
    row_number, cells_left = 1, MOST_CELLS
    with zipfile.ZipFile(path) as archive:
        for _, element in iterparse(archive.open("content.xml")):
            if element.tag == f"{TABLE}table-row":
                cells, row_merges = _read_row(name, element, row_number, cells_left)
                merges += row_merges
                repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
                cells_left -= len(cells) * repeats
                if cells_left < 0:
                    raise _too_large_error(name)
                if cells:
                    rows += [(row_number + repeat, cells) for repeat in range(repeats)]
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
                raise _too_large_error(name)
            cells += [""] * (start - len(cells)) + [text] * (end - start)
            if (spanned := int(cell.get(f"{TABLE}number-rows-spanned", 1))) > 1:
                merges.append(Merge(row_number, row_number + spanned - 1, start))
    return cells, merges


def _too_large_error(name: str) -> LoadError:
    return LoadError(f"{name} has over the limit of {MOST_CELLS:,} cells for ods. Save it as xlsx or CSV.")


def _text(cell: Element) -> str:
    """A cell's text, with the marks of sheet.py. A stored number or date wins over the text that is displayed."""
    displayed = "\n".join(map(_paragraph, cell.findall(f"{TEXT}p")))
    value_types = [value for key, value in cell.attrib.items() if key.endswith("}value-type")]
    if "error" in value_types:
        return f"{BROKEN}holds the error {displayed}"
    if value := cell.get(f"{OFFICE}value"):
        return cell_text(float(value))
    if value := cell.get(f"{OFFICE}date-value"):
        return cell_text(datetime.fromisoformat(value))
    if cell.get(f"{TABLE}formula") and not value_types and cell.find(f"{TEXT}p") is None:
        return f"{BROKEN}is a formula with no stored value. Open and save the workbook"
    return displayed


def _paragraph(element: Element) -> str:
    """The text of an element and its children, with the elements that stand for white space written out."""
    spaces = " " * min(int(element.get(f"{TEXT}c", 1)), 1000)
    white_space = {f"{TEXT}s": spaces, f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}
    text = white_space.get(element.tag, element.text or "")
    return text + "".join(_paragraph(child) + (child.tail or "") for child in element)
