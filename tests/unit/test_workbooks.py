import re
import zipfile
from datetime import date
from decimal import Decimal

import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import load_workbook
from support.loader import Loader, table
from support.samples import write_workbook

from loaders.errors import LoadError

ITEMS = table("id bigint, code varchar, day date, price decimal(18,4)")
HEADER = ("Id", "Code", "Day", "Price")
CELLS = [
    ("Price list",),
    HEADER,
    (1.0, "007", date(2024, 3, 4), 1.234),
    (),
    (2, "NA", "25/03/2024", 0.1 + 0.2),
    (3, 500),
]
ROWS = [
    (1, "007", date(2024, 3, 4), Decimal("1.234")),
    (2, "NA", date(2024, 3, 25), Decimal("0.3")),
    (3, "500", None, None),
]


def loaded(path, **options):
    loader = Loader(path.parent, ITEMS, path=path.name, **options)
    loader.load()
    return loader


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (members | {member: change(members[member])}).items():
            archive.writestr(name, content)


def write_xlsx(path, *rows, merged=()):
    write_workbook(path, *rows)
    book = load_workbook(path)
    for top, bottom, place in merged:
        book.active.merge_cells(start_row=top + 1, end_row=bottom + 1, start_column=place + 1, end_column=place + 1)
    book.save(path)


def write_xls(path, *rows, merged=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for number, row in enumerate(rows):
        for position, cell in enumerate(row):
            sheet.write(
                number, position, cell, xlwt.easyxf(num_format_str="yyyy-mm-dd" if isinstance(cell, date) else None)
            )
    for top, bottom, place in merged:
        sheet.merged_ranges.append((top, bottom, place, place))
    book.save(path)


def write_ods(path, *rows, merged=()):
    book, sheet = OpenDocumentSpreadsheet(), Table(name="Sheet1")
    for row in rows:
        sheet.addElement(cells := TableRow())
        for value in row:
            if isinstance(value, str):
                cells.addElement(cell := TableCell(valuetype="string"))
                cell.addElement(P(text=value))
            else:
                typed = (
                    {"valuetype": "date", "datevalue": value}
                    if isinstance(value, date)
                    else {"valuetype": "float", "value": value}
                )
                cells.addElement(TableCell(**typed if value else {}))
        # As LibreOffice fills the rest of a row, and of a sheet.
        cells.addElement(TableCell(numbercolumnsrepeated=16000))
    sheet.addElement(TableRow(numberrowsrepeated=1_000_000))
    for top, bottom, place in merged:
        sheet.childNodes[top].childNodes[place].setAttribute("numberrowsspanned", bottom - top + 1)
    book.spreadsheet.addElement(sheet)
    book.save(str(path))


each_format = pytest.mark.parametrize(
    ("suffix", "write"), [("xlsx", write_xlsx), ("xls", write_xls), ("ods", write_ods)]
)


@each_format
def test_each_format_gives_the_same_rows(tmp_path, suffix, write):
    write(path := tmp_path / f"a.{suffix}", *CELLS)
    loader = loaded(path)
    assert (loader.rows(), loader.problems()) == (ROWS, [])


@each_format
@pytest.mark.parametrize("nine", [9, "9,00"])
def test_merged_text_and_dates_hold_for_each_row_and_a_merged_number_is_a_problem(tmp_path, suffix, write, nine):
    day = date(2024, 3, 4)
    rows = [HEADER, (1, "a", day), (2,), (), (3, "b", day, nine), (4,), (5,)]
    write(path := tmp_path / f"a.{suffix}", *rows, merged=[(1, 3, 1), (1, 2, 2), (4, 5, 3)])
    loader = loaded(path)
    assert loader.rows() == [(1, "a", day, None), (2, "a", day, None), (3, "b", day, 9), (5, None, None, None)]
    [(record, _, detail)] = loader.problems()
    assert record == "4" and "row 6, price is a number merged over several rows" in detail


def test_a_wrong_declared_size_loses_no_row(tmp_path):
    write_workbook(path := tmp_path / "a.xlsx", *CELLS)
    rewrite(
        path, "xl/worksheets/sheet1.xml", lambda xml: re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1:B2"', xml)
    )
    assert loaded(path).rows() == ROWS


def test_errors_and_formulas_with_no_value_are_problems(tmp_path):
    rows = [(1, "a", None, "#DIV/0!"), (2, "b", None, "=1+1"), (3, "c", None, "=2+2"), (4, "d", None, '=""')]
    write_workbook(path := tmp_path / "a.xlsx", HEADER, *rows)

    def as_excel_stores_them(xml):
        xml = re.sub(rb"<f>2\+2</f><v ?/>", b"<f>2+2</f><v>4</v>", xml.replace(b"<v></v>", b"<v/>"))
        return xml.replace(b'<c r="D5">', b'<c r="D5" t="str">')

    rewrite(path, "xl/worksheets/sheet1.xml", as_excel_stores_them)
    loader = loaded(path)
    assert loader.rows() == [(3, "c", None, 4), (4, "d", None, None)]
    assert [detail[:50] for _, _, detail in loader.problems()] == [
        "a.xlsx row 2, price holds the error #DIV/0!",
        "a.xlsx row 3, price is a formula with no stored value"[:50],
    ]


def test_a_code_made_by_its_format_and_a_stray_cell_far_away(tmp_path):
    write_workbook(path := tmp_path / "a.xlsx", HEADER, (1, 7))
    book = load_workbook(path)
    book.active["B2"].number_format, book.active["XFD20000"] = "000", " "
    book.save(path)
    assert loaded(path).rows() == [(1, "007", None, None)]


def test_the_sheet_is_found_by_its_header_or_must_be_named(tmp_path):
    write_workbook(path := tmp_path / "a.xlsx", ("Notes",), March=[HEADER, (3,)])
    assert loaded(path).rows()[0][0] == 3
    write_workbook(path, ("Notes",), March=[HEADER, (3,)], April=[HEADER, (4,)])
    with pytest.raises(LoadError, match=r"'March', 'April'\. Choose one with sheet:"):
        loaded(path)
    assert loaded(path, sheet="april").rows()[0][0] == 4
    with pytest.raises(LoadError, match="no sheet 'May'"):
        loaded(path, sheet="May")


def test_bombs_and_damaged_files_are_refused(tmp_path):
    with (
        zipfile.ZipFile(path := tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("x", "w") as member,
    ):
        for _ in range(513):
            member.write(bytes(2**20))
    with pytest.raises(LoadError, match="unpacks to over the limit"):
        loaded(path)
    path.write_bytes(path.read_bytes()[:999])
    with pytest.raises(LoadError, match="cannot be read as a workbook"):
        loaded(path)

    write_ods(path := tmp_path / "a.ods", HEADER)
    rewrite(
        path,
        "content.xml",
        lambda xml: xml.replace(b"<table:table-row", b'<table:table-row table:number-rows-repeated="99999999"', 1),
    )
    with pytest.raises(LoadError, match="limit of 5,000,000 cells"):
        loaded(path)
