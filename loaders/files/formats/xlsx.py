"""Reads an xlsx workbook. calamine gives the values, and a search of the XML finds what it leaves out.

That is a cell's format, the digits of a whole number past the 15th, and a formula with no stored value.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring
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
    with path.open("rb") as file:
        return [
            Sheet(partial(_read, path, index, each.name), each.name, hidden=each.visible != SheetVisibleEnum.Visible)
            for index, each in enumerate(load_workbook(file).sheets_metadata)
            if each.typ == SheetTypeEnum.WorkSheet
        ]


def _read(path: Path, index: int, title: str) -> Content:
    with path.open("rb") as file:
        amended, calamine_bytes = _survey(ZipFile(file), index)
        file.seek(0)
        if calamine_bytes <= MOST_CALAMINE_BYTES:
            sheet = load_workbook(file).get_sheet_by_index(index, load_merged_cells=False)
            rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
            values = row_cells(rows, left=sheet.start[1]) if sheet.start else iter(())
        else:
            warnings.filterwarnings("ignore", module="openpyxl")
            streamed = openpyxl.load_workbook(file, read_only=True, data_only=True)[title]
            streamed.reset_dimensions()  # The size that a file declares can be wrong.
            values = row_cells(streamed.iter_rows(values_only=True))
        return Content(joined([joined(values), amended.cells]), amended.merges)


def _survey(archive: ZipFile, index: int) -> tuple[Content, int]:
    """The merges of a sheet and the cells that are more than their value, and about what calamine would hold of it."""

    def part(name: str) -> bytes:
        found = (each for each in archive.namelist() if each.lower().replace("\\", "/").endswith(name.lower()))
        return archive.read(member) if (member := next(found, None)) else b"<none/>"

    entry = fromstring(part("xl/workbook.xml")).findall("*/{*}sheet")[index]
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    target = next(each.attrib["Target"] for each in fromstring(part("/workbook.xml.rels")) if each.get("Id") == link)
    # The XML is cut before each row and each cell. The merges follow the last.
    prefix = re.findall(rb"<(\w+:|)worksheet\b", (xml := part(target.lstrip("./")))[:10_000])[0]
    tags = pa.array(re.split(rb"<%b(?=(?:c|row)[\s>/])" % prefix, xml)[1:] or [b"row"], pa.string())
    del xml
    merges: dict[int, dict[int, int]] = defaultdict(dict)
    for left, top, bottom in pattern("xlsx_merge").findall(tags[-1].as_py()):
        merges[int(_position(left))][int(top)] = int(bottom)

    is_row, (letters, digits) = pc.starts_with(tags, "row"), extracted(tags, "xlsx_place")
    rows = _counted_on(digits, pc.cumulative_sum(is_row.cast(pa.int64())))
    positions = _counted_on(each_distinct(pc.if_else(is_row, "", letters), _position), pa.arange(0, len(tags)))
    amendments = _amendments(tags, _number_formats(fromstring(part("xl/styles.xml"))))
    cells = joined(cell_table(rows.filter(where), positions.filter(where), texts) for where, texts in amendments)

    has_value = matches(tags, "xlsx_value")
    height, width = (pc.max(each.filter(has_value)).as_py() or 0 for each in (rows, positions))
    longest_text = max(map(len, part("xl/sharedStrings.xml").split(b"si>")))
    return Content(cells, merges), 32 * height * (width + 1) + has_value.true_count * longest_text // 8


def _number_formats(styles: Element) -> list[str]:
    """The number format of each style."""
    own = {int(each.attrib["numFmtId"]): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    codes = (int(each.get("numFmtId", 0)) for each in styles.iterfind("{*}cellXfs/*"))
    return [own.get(code) or BUILTIN_FORMATS.get(code, "") for code in codes]


def _amendments(tags: pa.Array, formats: list[str]) -> Iterator[tuple[pa.Array, pa.Array]]:
    """Each kind of cell that is more than its value: which cells are of it, and their texts."""
    is_number, [style] = pc.invert(matches(tags, "xlsx_no_number")), extracted(tags, "xlsx_style")
    style = pc.index_in(style.fill_null("0").cast(pa.int64()), pa.arange(0, len(formats)))
    currency = pa.array(map(currency_of, formats), pa.string()).take(style)
    [stored] = extracted(tags.filter(is_amount := pc.and_(is_number, currency.is_valid())), "xlsx_number")
    amounts = column_text(stored.cast(pa.float64()))
    yield is_amount, pc.binary_join_element_wise(amounts, currency.filter(is_amount), CURRENCY)

    # Codes, durations and long numbers are rare, and are formatted one by one.
    is_shaped = pa.array((bool(code_mask(each) or is_duration(0, each)) for each in formats), pa.bool_()).take(style)
    is_rare = pc.and_(is_number, pc.or_kleene(is_shaped, matches(tags, "xlsx_long_number")))
    [stored] = extracted(tags.filter(is_rare), "xlsx_number")
    own_formats = pa.array(formats, pa.string()).take(style.filter(is_rare)).fill_null("")
    yield is_rare, each_distinct(pc.binary_join_element_wise(stored, own_formats, " "), _formatted)

    is_unstored = pc.and_not(matches(tags, "xlsx_formula"), matches(tags, "xlsx_result"))
    yield is_unstored, pa.repeat(NO_STORED_VALUE, is_unstored.true_count)


def _position(letters: str) -> str:
    return str(column_index_from_string(letters) - 1 if letters else -1)


def _formatted(number_and_format: str) -> str | None:
    """None for a date whose format shows only its time, which calamine has right."""
    stored, _, number_format = number_and_format.partition(" ")
    value = int(stored) if stored.lstrip("-").isdigit() else float(stored)
    is_date = is_duration(0, number_format) and not is_duration(value, number_format)
    return None if is_date else formatted_text(value, number_format)


def _counted_on(stated: pa.Array, steps: pa.Array) -> pa.Array:
    """Numbers that a file may leave out. One that it does is counted on from the last that it states."""
    return pc.add(pc.fill_null_forward(pc.subtract(stated.cast(pa.int64()), steps)).fill_null(0), steps)
