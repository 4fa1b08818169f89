"""Reads the tables of an HTML page, which many programs export under the ending xls, through pandas."""

import io
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from typing import Any

from loaders.errors import LoadError
from loaders.files.formats.builder import CellLimit
from loaders.files.sheet import MERGED, Row, Sheet

MOST_CHARACTERS = 32 * 2**20
"""The size limit of a page, which is held in memory as a tree."""
MOST_TAGS = 2_000_000


def html_sheet(name: str, text: str) -> Sheet:
    """A page as one sheet, as Excel opens it: its tables under each other, with an empty row between them."""
    if len(text) > MOST_CHARACTERS or text.count("<") > MOST_TAGS:
        raise LoadError("html_too_large", file=name, megabytes=MOST_CHARACTERS // 2**20, tags=MOST_TAGS)
    return Sheet(partial(_rows, name, text))


def _rows(name: str, text: str) -> Iterator[Row]:
    import lxml.html

    page = lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    for line_break in page.iter("br", "p", "div"):
        line_break.tail = "\n" + (line_break.tail or "")
    tables = list(page.iter("table"))
    for table in tables:
        table.drop_tree()  # So a table that only lays out the page does not repeat the text of those inside it.
    number, limit = 0, CellLimit(name)
    for table in tables:
        # A footer may come before the body in the page, and is shown after it.
        rows = [list(row.iterchildren("td", "th")) for row in table.xpath(".//tr[not(parent::tfoot)]")]
        rows += [list(row.iterchildren("td", "th")) for row in table.xpath("tfoot/tr")]
        limit.count(_most_cells(rows))
        for cells in [*_laid_out(rows), []]:
            number += 1
            yield number, cells


def _span(cell: Any, attribute: str) -> int:
    value = cell.get(attribute, "").strip()
    return max(int(value), 1) if value.isdecimal() else 1


def _most_cells(rows: list[list[Any]]) -> int:
    """An upper bound on the cells of a table once its spans are laid out."""
    widths: dict[int, int] = defaultdict(int)
    for index, row in enumerate(rows):
        for cell in row:
            widths[index] += _span(cell, "colspan")
            widths[index + _span(cell, "rowspan")] -= _span(cell, "colspan")
    return max(accumulate(widths[index] for index in sorted(widths)), default=0) * max(widths, default=0)


def _laid_out(rows: list[list[Any]]) -> Iterator[list[str]]:
    """The texts of a table's cells, each in its place. One that spans columns stays in the first of them.

    pandas lays out a copy of the table that holds each cell's index in place of its text. It would turn an amount
    into a float, and repeat it in every place that it spans.
    """
    import pandas as pd

    texts = [""]
    markup = []
    for row in rows:
        markup.append("<tr>")
        for cell in row:
            markup.append(f"<td colspan={_span(cell, 'colspan')} rowspan={_span(cell, 'rowspan')}>{len(texts)}")
            texts.append(" ".join(cell.text_content().split()))
    if len(texts) == 1:
        return
    [frame] = pd.read_html(io.StringIO(f"<table>{''.join(markup)}</table>"), flavor="lxml")
    above: list[int] = []
    for indexes in frame.fillna(0).astype(int).to_numpy().tolist():
        cells = []
        for position, index in enumerate(indexes):
            if not texts[index] or (position and index == indexes[position - 1]):
                cells.append("")
            else:
                cells.append((MERGED if above and index == above[position] else "") + texts[index])
        above = indexes
        yield cells
