"""Reads an XML Spreadsheet 2003, which many programs export under the ending xls."""

import io
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element, XMLParser, iterparse

from loaders.files.formats.cells import SheetBuilder
from loaders.files.formats.number_formats import formatted_text, is_duration
from loaders.files.sheet import BROKEN, NO_STORED_VALUE, Sheet, cell_text, stored_number

SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
"""The format's XML namespace, as ElementTree puts it before a name."""
DAY_ZERO = datetime(1899, 12, 31)
"""The date that the format gives to a time of day."""


def read_sheets(text: str) -> list[Sheet]:
    builder, row_number = SheetBuilder(), 0
    number_formats: dict[str | None, str] = {}
    # The text is decoded already, whatever encoding its first line declares.
    for _, element in iterparse(io.BytesIO(text.lstrip().encode()), parser=XMLParser(encoding="utf-8")):
        if element.tag == f"{SS}Style" and (number_format := element.find(f"{SS}NumberFormat")) is not None:
            number_formats[element.get(f"{SS}ID")] = number_format.get(f"{SS}Format", "")
        elif element.tag == f"{SS}Row":
            row_number, position = int(element.get(f"{SS}Index", row_number + 1)), 0
            for cell in element.iterfind(f"{SS}Cell"):
                # A cell can name its own position, and can span several.
                position = int(cell.get(f"{SS}Index", position + 1)) - 1
                shown = _text(cell, number_formats.get(cell.get(f"{SS}StyleID"), ""))
                builder.put(shown, row_number, position, 1 + int(cell.get(f"{SS}MergeDown", 0)))
                position += 1 + int(cell.get(f"{SS}MergeAcross", 0))
            element.clear()
        elif element.tag == f"{SS}Worksheet":
            is_hidden = "Hidden" in element.findtext(".//{*}Visible", "")
            builder.end_sheet(element.get(f"{SS}Name", "Sheet1"), hidden=is_hidden)
            row_number = 0
    return builder.sheets


def _text(cell: Element, number_format: str) -> str:
    data = next(cell.iterfind(f"{SS}Data"), Element(""))
    text, kind = "".join(data.itertext()), data.get(f"{SS}Type")
    if not text.strip():
        return NO_STORED_VALUE if cell.get(f"{SS}Formula") and kind != "String" else ""
    try:
        match kind:
            case "Number":
                return formatted_text(stored_number(text), number_format)
            case "DateTime":
                moment = datetime.fromisoformat(text)
                since_day_zero = moment.replace(tzinfo=None) - DAY_ZERO
                is_time = since_day_zero < timedelta(1) or (moment.year == 1900 and is_duration(0, number_format))
                return cell_text(since_day_zero if is_time and moment.year >= 1899 else moment)
            case "Boolean":
                return cell_text(text == "1")
            case "Error":
                return BROKEN + text
    except (ValueError, ArithmeticError):
        pass  # Programs write text such as 1,50 under the type Number. It is read as any other text is.
    return text
