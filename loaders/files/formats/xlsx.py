"""Reads an xlsx workbook. calamine gives the values, and a search of the XML finds what it leaves out.

That is a cell's format, the digits of a whole number past the 15th, and a formula with no stored value.
"""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import openpyxl
import pyarrow as pa
import pyarrow.compute as pc
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string
from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

from loaders.files.formats.cells import cell_table, column_text, joined, row_cells
from loaders.files.formats.number_formats import code_mask, currency_of, formatted_text, is_duration
from loaders.files.grid import each_distinct
from loaders.files.sheet import CURRENCY, NO_STORED_VALUE, Content, Sheet
from loaders.files.values.vocabulary import extracted, matches, pattern

MOST_CALAMINE_BYTES = 2**30
"""calamine holds every place from A1 to the furthest cell, in 32 bytes each, and a copy of each use of a text."""


def read_sheets(path: Path) -> list[Sheet]:
    with load_workbook(path.open("rb")) as book:
        return [
            Sheet(partial(_read, path, each.name), each.name, hidden=each.visible != SheetVisibleEnum.Visible)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
        ]


def _read(path: Path, title: str) -> Content:
    tags = _Tags(path, title)
    amendments, merges, is_dense = list(tags.amendments()), tags.merges, tags.calamine_bytes() <= MOST_CALAMINE_BYTES
    del tags
    with path.open("rb") as file:
        if is_dense:
            sheet = load_workbook(file).get_sheet_by_name(title, load_merged_cells=False)
            rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True) if sheet.start else []
            values = row_cells(rows, left=sheet.start[1] if sheet.start else 0)
        else:
            warnings.filterwarnings("ignore", module="openpyxl")
            streamed = openpyxl.load_workbook(file, read_only=True, data_only=True)[title]
            streamed.reset_dimensions()  # The size that a file declares can be wrong.
            values = row_cells(streamed.iter_rows(values_only=True))
        return Content(joined([joined(values), *amendments]), merges)


class _Tags:
    """The XML of a sheet, cut before each row and each cell."""

    def __init__(self, path: Path, title: str) -> None:
        with ZipFile(path) as archive:

            def part(name: str) -> bytes:
                found = (each for each in archive.namelist() if each.lower().replace("\\", "/").endswith(name.lower()))
                return archive.read(member) if (member := next(found, None)) else b"<none/>"

            entry = next(
                each for each in fromstring(part("xl/workbook.xml")).iterfind("*/{*}sheet") if each.get("name") == title
            )
            link = next(value for key, value in entry.items() if key.endswith("}id"))
            targets = {each.get("Id"): each.attrib["Target"] for each in fromstring(part("/workbook.xml.rels"))}
            xml, styles = part(targets[link].lstrip("./")), fromstring(part("xl/styles.xml"))
            self.longest_text = max(map(len, part("xl/sharedStrings.xml").split(b"si>")))
        own = {int(each.attrib["numFmtId"]): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
        codes = [int(each.get("numFmtId", 0)) for each in styles.iterfind("{*}cellXfs/*")]
        self.formats = [own.get(code) or BUILTIN_FORMATS.get(code, "") for code in codes]
        """The number format of each style."""
        prefix = re.findall(rb"<(\w+:|)worksheet\b", xml[:10_000])[0]
        pieces = re.split(rb"<%b(?=(?:c|row)[\s>/])" % prefix, xml)[1:] or [b"row"]
        ranges = pattern("xlsx_merge").findall(pieces[-1].decode())
        self.merges = [(column_index_from_string(left) - 1, int(top), int(bottom)) for left, top, bottom in ranges]
        self.tags = pa.array(pieces, pa.binary()).cast(pa.string())
        is_row = pc.starts_with(self.tags, "row")
        letters, digits = extracted(self.tags, "xlsx_place")
        position = each_distinct(
            pc.if_else(is_row, "", letters), lambda name: str(column_index_from_string(name) - 1 if name else -1)
        )
        self.rows = _counted_on(digits, pc.cumulative_sum(is_row.cast(pa.int64())))
        self.positions = _counted_on(position, pa.arange(0, len(pieces)))

    def calamine_bytes(self) -> int:
        has_value = matches(self.tags, "xlsx_value")
        height, width = (pc.max(each.filter(has_value)).as_py() or 0 for each in (self.rows, self.positions))
        return int(32 * height * (width + 1) + has_value.true_count * self.longest_text // 8)

    def amendments(self) -> Iterator[pa.Table]:
        """The cells that are more than their value."""
        is_number = pc.invert(matches(self.tags, "xlsx_no_number"))
        [style] = extracted(self.tags, "xlsx_style")
        style = pc.index_in(style.fill_null("0").cast(pa.int64()), pa.arange(0, len(self.formats)))
        currency = pa.array(map(currency_of, self.formats), pa.string()).take(style)
        is_amount = pc.and_(is_number, pc.is_valid(currency))
        [stored] = extracted(self.tags.filter(is_amount), "xlsx_number")
        amounts = column_text(stored.cast(pa.float64()))
        yield self._cells(is_amount, pc.binary_join_element_wise(amounts, currency.filter(is_amount), CURRENCY))

        shapes_text = pa.array((bool(code_mask(each) or is_duration(0, each)) for each in self.formats), pa.bool_())
        is_rare = pc.and_(is_number, pc.or_kleene(shapes_text.take(style), matches(self.tags, "xlsx_long_number")))
        [stored] = extracted(self.tags.filter(is_rare), "xlsx_number")
        formats = pa.array(self.formats, pa.string()).take(style.filter(is_rare)).fill_null("")
        yield self._cells(is_rare, each_distinct(pc.binary_join_element_wise(stored, formats, " "), _formatted))

        is_unstored = pc.and_not(matches(self.tags, "xlsx_formula"), matches(self.tags, "xlsx_result"))
        yield self._cells(is_unstored, pa.repeat(NO_STORED_VALUE, is_unstored.true_count))

    def _cells(self, is_chosen: pa.Array, texts: pa.Array) -> pa.Table:
        return cell_table(self.rows.filter(is_chosen), self.positions.filter(is_chosen), texts)


def _formatted(number_and_format: str) -> str | None:
    """None for a date whose format shows only its time, which calamine has right."""
    stored, _, number_format = number_and_format.partition(" ")
    value = int(stored) if stored.lstrip("-").isdigit() else float(stored)
    is_date = is_duration(0, number_format) and not is_duration(value, number_format)
    return None if is_date else formatted_text(value, number_format)


def _counted_on(stated: pa.Array, steps: pa.Array) -> pa.Array:
    """Numbers that a file may leave out. One that it does is counted on from the last that it states."""
    return pc.add(pc.fill_null_forward(pc.subtract(stated.cast(pa.int64()), steps)).fill_null(0), steps)
