"""Reads the tables of an HTML page, which many programs export under the ending xls."""

import lxml.html

from loaders.errors import LoadError
from loaders.files.formats.cells import SheetBuilder
from loaders.files.sheet import Sheet

MOST_CHARACTERS = 32 * 2**20
"""The size limit of a page, which is held in memory as a tree."""
MOST_TAGS = 2_000_000


def read_sheets(text: str) -> list[Sheet]:
    """A page as one sheet, as Excel opens it: its tables under each other, with an empty row between them."""
    if len(text) > MOST_CHARACTERS or text.count("<") > MOST_TAGS:
        raise LoadError("html_too_large", megabytes=MOST_CHARACTERS // 2**20, tags=MOST_TAGS)
    page = lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    for line_break in page.iter("br", "p", "div"):
        line_break.tail = "\n" + (line_break.tail or "")
    tables = list(page.iter("table"))
    for table in tables:
        table.drop_tree()  # So a table that only lays out the page does not repeat the text of those inside it.
    builder, number = SheetBuilder(), 0
    for table in tables:
        # A footer may come before the body in the page, and is shown after it.
        rows = table.xpath(".//tr[not(parent::tfoot)]") + table.xpath("tfoot/tr")
        end = number + len(rows) + 1
        taken_until: dict[int, int] = {}
        for number, row in enumerate(rows, start=end - len(rows)):
            position = 0
            for cell in row.iterchildren("td", "th"):
                while taken_until.get(position, 0) > number:
                    position += 1
                height, width = _span(cell.get("rowspan")), _span(cell.get("colspan"))
                if height > 1:
                    builder.count(height * width)
                    taken_until |= dict.fromkeys(range(position, position + width), number + height)
                builder.put(" ".join(cell.text_content().split()), number, position, min(height, end - number))
                position += width
        number = end
    builder.end_sheet()
    return builder.sheets


def _span(value: str | None) -> int:
    return max(int(value), 1) if value and value.strip().isdecimal() else 1
