import io
import re
import struct
import subprocess
import sys
import zipfile
from datetime import date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet, load
from odf.style import Style, TableProperties
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook, load_workbook
from pyarrow import parquet
from support.loader import Loader, table
from support.samples import added, write_workbook
from support.workspace import ROOT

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


def write_raw_xlsx(path, rows, formats=(), shared_text="", prefix=""):
    """A workbook with that XML for its rows. The styles from 1 on have those number formats."""
    book = Workbook()
    for row, number_format in enumerate(formats, start=1):
        book.active.cell(row, 1).number_format = number_format
    book.save(path)
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = re.sub("<(/?)", rf"<\1{prefix}", f"<worksheet SPACE><sheetData>{rows}</sheetData></worksheet>")
    sheet = sheet.replace("SPACE", f'xmlns="{space}" xmlns:x="{space}"')
    rewrite(path, "xl/worksheets/sheet1.xml", lambda _: sheet)
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%b"/></Types>' % kind
    rewrite(path, "[Content_Types].xml", lambda xml: xml.replace(b"</Types>", listed))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", f'<sst xmlns="{space}"><si><t>{shared_text}</t></si></sst>')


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


def write_xml(path, *rows, merged=()):
    """An XML Spreadsheet 2003, which has no element for an empty row or cell."""
    down = {(top, place): bottom - top for top, bottom, place in merged}
    kinds = {str: "String", date: "DateTime"}
    markup = ""
    for number, row in enumerate(rows):
        cells = "".join(
            f'<Cell ss:Index="{place + 1}" ss:MergeDown="{down.get((number, place), 0)}">'
            f'<Data ss:Type="{kinds.get(type(value), "Number")}">{value}</Data></Cell>'
            for place, value in enumerate(row)
        )
        markup += f'<Row ss:Index="{number + 1}">{cells}</Row>' if row else ""
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    path.write_text(
        f'<?xml version="1.0"?><Workbook xmlns="{space}" xmlns:ss="{space}">'
        f'<Worksheet ss:Name="Sheet1"><Table>{markup}</Table></Worksheet></Workbook>'
    )


# The ending says nothing of the format.
each_format = pytest.mark.parametrize(
    ("suffix", "write"),
    [("xlsx", write_xlsx), ("xls", write_xls), ("ods", write_ods), ("xls", write_xml), ("csv", write_xls)],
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


@pytest.mark.parametrize("write", [write_ods, write_xml])
def test_an_amount_that_is_stored_as_text_passes_through_no_float(tmp_path, write):
    write(path := tmp_path / "a.xls", HEADER, (1, "a", "", amount := Decimal("12345678901234.5678")))
    assert loaded(path).rows() == [(1, "a", None, amount)]


def test_a_hidden_sheet_of_an_ods_file_is_not_added(tmp_path):
    write_ods(path := tmp_path / "a.ods", ("Item", "Price"), ("Desk", 5))
    book = load(path)
    book.automaticstyles.addElement(style := Style(name="hidden", family="table"))
    style.addElement(TableProperties(display="false"))
    book.spreadsheet.addElement(sheet := Table(name="Old", stylename=style))
    for texts in (("Staff", "Town"), ("Ann", "Leeds")):
        sheet.addElement(row := TableRow())
        for text in texts:
            row.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=text))
    book.save(path)
    loader = added(tmp_path, None, "a.ods")
    assert (len(loader.source.tables), loader.rows(), loader.problems()) == (1, [("Desk", 5)], [])


def test_an_ods_file_keeps_its_errors_codes_spaces_and_repeats(tmp_path):
    write_ods(path := tmp_path / "a.ods", HEADER)
    own = 'xmlns:own="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" own:value-type="error"'
    rows = [
        [('office:value="1" table:number-columns-repeated="2"', "001")],
        [('office:value="2"', "2"), ("", 'a<text:s text:c="2"/>b')],
        [('office:value="3"', "3"), (f'{own} office:value-type="string"', "Err:502")],
        [('office:value="4"', "4"), ('table:formula="of:=A1"', "")],
    ]
    cell, space = (
        "<table:table-cell {}>{}</table:table-cell>",
        'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"',
    )
    cells = (
        "".join(cell.format(typed, text and f"<text:p {space}>{text}</text:p>") for typed, text in row) for row in rows
    )
    added_rows = "".join(f"<table:table-row>{each}</table:table-row>" for each in cells).encode()
    rewrite(path, "content.xml", lambda xml: xml.replace(b"</table:table-row>", b"</table:table-row>" + added_rows, 1))
    loader = loaded(path)
    assert loader.rows() == [(1, "001", None, None), (2, "a  b", None, None)]
    assert [detail[:43] for _, _, detail in loader.problems()] == [
        "a.ods row 4, code holds the error Err:502",
        "a.ods row 5, code is a formula with no stor",
    ]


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


@pytest.mark.parametrize("prefix", ["", "x:"])
@pytest.mark.parametrize("stray", ["", '<row r="999999"><c r="XFD999999" t="s"><v>0</v></c></row>'])
def test_cells_that_do_not_say_where_they_are_keep_their_formats_digits_and_faults(tmp_path, prefix, stray):
    header = "".join(f'<c t="inlineStr"><is><t>{title}</t></is></c>' for title in HEADER)
    rows = f"""<row>{header}</row>
        <row><c><v>12345678901234567</v></c><c s="1"><v>7</v></c><c s="3"><v>45355</v></c><c s="2"><v>0.1</v></c></row>
        <row r="5"><c><v>2</v></c><c/><c/><c s="2"><f>D2*3</f><v>0.30000000000000004</v></c></row>
        <row><c><v>3</v></c><c t="inlineStr"><is><t>_x0001_5</t></is></c><c r="D6" s="4"><v>1E-3</v></c></row>
        <row><c><v>4</v></c><c r="C7" s="3"><v>45355</v></c><c><f>1+1</f></c></row>{stray}"""
    formats = ["000", "[$€-407]0.00", 'd.m.yyyy "r."', "[$£-809]0.00"]
    write_raw_xlsx(path := tmp_path / "a.xlsx", rows, formats, " ", prefix)
    loader = loaded(path)
    assert loader.rows() == [
        (2, None, None, Decimal("0.3")),
        (12345678901234567, "007", date(2024, 3, 4), Decimal("0.1")),
    ]
    assert [detail[:36] for _, _, detail in loader.problems()] == [
        "a.xlsx row 6, price is in GBP, and o",
        "a.xlsx row 7, price is a formula wit",
    ]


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


def test_an_xls_with_a_zip_inside_keeps_zeros_durations_and_currencies(tmp_path):
    """Since 2007 Excel puts the theme into an xls as a zip, by which the file can pass for an xlsx."""
    with zipfile.ZipFile(theme := io.BytesIO(), "w") as archive:
        archive.writestr("theme.xml", "<theme/>")
    book = xlwt.Workbook()
    sheet, last_record = book.add_sheet("Sheet1"), book._Workbook__useselfs_rec()
    book._Workbook__useselfs_rec = lambda: last_record + struct.pack("<HH", 0x896, theme.tell()) + theme.getvalue()
    rows = [
        [("Article", "@"), ("Worked", "@"), ("Price", "@")],
        [(123, "00000"), (1.25, "[h]:mm"), (80.5, "[$€-407]0.00")],
        [(1234, "00\\-000"), (0.5, "h:mm"), (20.5, '0.00 "CHF"')],
    ]
    for number, row in enumerate(rows):
        for position, (value, number_format) in enumerate(row):
            sheet.write(number, position, value, xlwt.easyxf(num_format_str=number_format))
    book.save(path := tmp_path / "a.xls")
    assert zipfile.is_zipfile(path)
    assert added(tmp_path, None, "a.xls").rows() == [
        ("00123", "30:00:00", Decimal("80.5"), "EUR"),
        ("01-234", "12:00:00", Decimal("20.5"), "CHF"),
    ]


def test_an_xlsx_keeps_line_breaks_durations_and_currencies(tmp_path):
    rows = [("Address", "Worked", "Price"), ("A_x000D_\nB", timedelta(hours=30), 1), ("C", 1.5, 2), ("D", None, 3)]
    write_workbook(path := tmp_path / "a.xlsx", *rows)
    book = load_workbook(path)
    for cell, code in {"B3": "h:mm", "C2": "[$£-809]0.00", "C3": '_("$"* 0.00_)', "C4": "[$-409]0.00"}.items():
        book.active[cell].number_format = code
    book.save(path)
    assert added(tmp_path, None, "a.xlsx").rows() == [
        ("A\nB", "30:00:00", 1, "GBP"),
        ("C", "36:00:00", 2, "$"),
        ("D", None, 3, None),
    ]


def test_an_html_page_keeps_its_text_and_counts_no_spanning_amount_twice(tmp_path):
    page = """<html><table><tr><td><table><tr><td colspan=4>Price list</table><tr><td>
        <table><thead><tr><th>Id<th>Code<th>Day<th>Price</thead>
        <tfoot><tr><td colspan=3>Total<td>12,345,678,901,241.0001</tfoot>
        <tbody><tr><td>1<td rowspan=2>007<td>25/03/2024<td>12,345,678,901,234.0001
        <tr><td>2<td><td rowspan=2>&euro;&nbsp;3.50
        <tr><td>3<td colspan=2>NA</table></table>"""
    (path := tmp_path / "a.xls").write_text(page)
    loader = loaded(path)
    assert loader.rows() == [(1, "007", date(2024, 3, 25), Decimal("12345678901234.0001")), (2, "007", None, 3.5)]
    [(record, _, detail)] = loader.problems()
    assert record == "3" and "a number merged over several rows" in detail


def test_parquet(tmp_path):
    columns = {
        "code": ["007", "Total"],
        "exact": [Decimal("12345678901234567.89"), None],
        "weight": pa.array([0.1, float("nan")], pa.float32()),
        "at": pa.array([3600 * 10**9, None], pa.timestamp("ns", "Asia/Tokyo")),
        "tags": [["a"], None],
    }
    parquet.write_table(pa.table(columns), tmp_path / "a.parquet")
    assert added(tmp_path, None, "a.parquet").rows() == [
        ("007", Decimal("12345678901234567.89"), Decimal("0.1"), datetime(1970, 1, 1, 1), '["a"]'),
        ("Total", None, None, None, None),
    ]


def test_small_files_that_ask_for_much_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    (tmp_path / "spans.html").write_text("<table><tr><td colspan=999999 rowspan=999999>x</table>")
    (tmp_path / "diagonal.html").write_text("<table>" + "".join(f"<tr><td colspan={n}><td>x" for n in range(9999)))
    (tmp_path / "merged.html").write_text(f"<table><tr><td rowspan=9999>{'x' * 2**20}" + "<tr><td>y" * 9999)
    (tmp_path / "tags.html").write_text("<table>" + "<i>" * 2_000_000)
    write_raw_xlsx(tmp_path / "shared.xlsx", '<row><c t="s"><v>0</v></c></row>' * 9999, shared_text="x" * 2**20)
    parquet.write_table(pa.table({"a": pa.nulls(20_000_001, pa.int8())}), tmp_path / "rows.parquet")
    one_long_text = pa.DictionaryArray.from_arrays(pa.repeat(0, 100_000), ["x" * 2**20])
    parquet.write_table(pa.table({"a": one_long_text}), tmp_path / "text.parquet", store_schema=False)
    script = """
import resource, sys
from pathlib import Path
from loaders.errors import LoadError
from loaders.files.formats import Book
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        book = Book(path.name, path, None)
        book.grid(book.sheets[0])
    except LoadError as error:
        print(error)
"""
    said = subprocess.check_output([sys.executable, "-c", script, tmp_path], cwd=ROOT, text=True)
    assert re.findall(r"(\S+) is over the limit", said) == sorted(path.name for path in tmp_path.iterdir())
