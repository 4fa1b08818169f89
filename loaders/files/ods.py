"""OpenDocument spreadsheets. The libraries for them show an error as an empty cell, or unfold every repeat."""

import zipfile
from datetime import datetime
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from loaders.errors import LoadError
from loaders.files.sheet import BROKEN, Merge, Row, Sheet, cell_text, unmerged

MOST_CELLS = 5_000_000
TABLE, OFFICE, TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office", "text"))


def ods_sheets(name: str, path: Path) -> list[Sheet]:
    sheets: list[Sheet] = []
    rows: list[Row] = []
    merges: list[Merge] = []
    number = size = 0

    def count(cells: int) -> None:
        # A few bytes can ask for a row or a cell to be repeated a million times.
        if size + cells > MOST_CELLS:
            raise LoadError(f"{name} has over the limit of {MOST_CELLS:,} cells for ods. Save it as xlsx or CSV.")

    with zipfile.ZipFile(path) as archive:
        for _, element in iterparse(archive.open("content.xml")):
            if element.tag == f"{TABLE}table-row":
                cells: list[str] = []
                width = 0
                for cell in element:
                    start, width = width, width + int(cell.get(f"{TABLE}number-columns-repeated", 1))
                    if text := _text(cell):
                        count(width)
                        cells += [""] * (start - len(cells)) + [text] * (width - start)
                        if (spanned := int(cell.get(f"{TABLE}number-rows-spanned", 1))) > 1:
                            merges.append(Merge(number + 1, number + spanned, start))
                repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
                count(len(cells) * repeats)
                rows += [(number + 1 + repeat, cells) for repeat in range(repeats if cells else 0)]
                number, size = number + repeats, size + len(cells) * repeats
                element.clear()
            elif element.tag == f"{TABLE}table":
                sheets.append(Sheet(partial(unmerged, rows, merges), element.get(f"{TABLE}name", "Sheet1")))
                rows, merges, number = [], [], 0
    return sheets


def _text(cell: Element) -> str:
    shown = "\n".join(map(_paragraph, cell.findall(f"{TEXT}p")))
    kinds = [value for key, value in cell.attrib.items() if key.endswith("}value-type")]
    if "error" in kinds:
        return f"{BROKEN}holds the error {shown}"
    if value := cell.get(f"{OFFICE}value"):
        return cell_text(float(value))
    if value := cell.get(f"{OFFICE}date-value"):
        return cell_text(datetime.fromisoformat(value))
    if cell.get(f"{TABLE}formula") and not kinds and cell.find(f"{TEXT}p") is None:
        return f"{BROKEN}is a formula with no stored value. Open and save the workbook"
    return shown


def _paragraph(element: Element) -> str:
    spaces = " " * min(int(element.get(f"{TEXT}c", 1)), 1000)
    own = {f"{TEXT}s": spaces, f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_paragraph(child) + (child.tail or "") for child in element)
