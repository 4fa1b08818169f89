"""Reads an OpenDocument spreadsheet from its XML. calamine would drop its merges, currencies and leading zeros."""

import io
import re
import zipfile
from datetime import datetime, timedelta
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from loaders.files.formats.cells import SheetBuilder
from loaders.files.sheet import BROKEN, NO_STORED_VALUE, Sheet, cell_text, stored_number

# The XML namespaces, as ElementTree puts them before a name.
NAMESPACE = "{{urn:oasis:names:tc:opendocument:xmlns:{}:1.0}}"
TABLE, OFFICE, TEXT, STYLE = map(NAMESPACE.format, ("table", "office", "text", "style"))
WHITE_SPACE = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


def read_sheets(path: Path) -> list[Sheet]:
    builder, hidden_styles, row_number = SheetBuilder(), set(), 1
    for _, element in iterparse(io.BytesIO(zipfile.Path(path, "content.xml").read_bytes())):
        if element.tag == f"{TABLE}table-row":
            height, position = int(element.get(f"{TABLE}number-rows-repeated", 1)), 0
            for cell in element:
                width = int(cell.get(f"{TABLE}number-columns-repeated", 1))
                rows_merged = int(cell.get(f"{TABLE}number-rows-spanned", 1))
                builder.put(_text(cell), row_number, position, rows_merged, height, width)
                position += width
            row_number += height
            element.clear()
        elif element.tag == f"{STYLE}style" and element.find(f"*[@{TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{STYLE}name"))
        elif element.tag == f"{TABLE}table":
            is_hidden = element.get(f"{TABLE}style-name") in hidden_styles
            builder.end_sheet(element.get(f"{TABLE}name", "Sheet1"), hidden=is_hidden)
            row_number = 1
    return builder.sheets


def _text(cell: Element) -> str:
    """A cell's text, with the marks of sheet.py. A stored number or date wins over the text that is displayed."""
    displayed = "\n".join(map(_paragraph, cell.findall(f"{TEXT}p")))
    value_types = [value for key, value in cell.attrib.items() if key.endswith("}value-type")]
    if "error" in value_types:
        return BROKEN + displayed
    if value := cell.get(f"{OFFICE}value"):
        # A number that is shown with leading zeros is a code.
        if re.fullmatch(r"0\d+", displayed) and displayed.lstrip("0") == value:
            return displayed
        return cell_text(stored_number(value), cell.get(f"{OFFICE}currency"))
    if value := cell.get(f"{OFFICE}date-value"):
        return cell_text(datetime.fromisoformat(value))
    if duration := re.fullmatch(r"(-?)PT(\d+)H(\d+)M([\d.]+)S", cell.get(f"{OFFICE}time-value", "")):
        sign, hours, minutes, seconds = duration.groups()
        length = timedelta(hours=int(hours), minutes=int(minutes), seconds=float(seconds))
        return cell_text(-length if sign else length)
    if cell.get(f"{TABLE}formula") and not value_types and cell.find(f"{TEXT}p") is None:
        return NO_STORED_VALUE
    return displayed


def _paragraph(element: Element) -> str:
    """The text of an element and its children, with the elements that stand for white space written out."""
    space = WHITE_SPACE.get(element.tag)
    text = space * min(int(element.get(f"{TEXT}c", 1)), 1000) if space else element.text or ""
    return text + "".join(_paragraph(child) + (child.tail or "") for child in element) if len(element) else text
