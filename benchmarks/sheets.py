"""The same sales in each format that Starloom reads. The files are made once, and kept in .bench/."""

import csv
import io
import zipfile
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random

import pyarrow as pa
import xlwt
from openpyxl import Workbook
from pyarrow import parquet
from support import statements

from benchmarks.measuring import FOLDER

HEADER = ("Invoice", "Date", "Customer", "Product", "Region", "Quantity", "Price", "Amount")
DAY_ZERO = date(1899, 12, 30)


def sales(rows: int) -> Iterator[tuple]:
    chance = Random(rows)
    for row in range(rows):
        day = date(2024, 1, 1) + timedelta(row * 700 // rows)
        names = f"Customer {chance.randrange(rows // 5)}", f"Lamp, size {chance.randrange(300)}"
        region = chance.choice(["North", "South", "Zürich"])
        quantity, price = chance.randint(1, 20), Decimal(chance.randint(100, 50_000)).scaleb(-2)
        yield f"INV-{row // 2:07}", day, *names, region, quantity, price, quantity * price


def sample(kind: str, rows: int) -> Path:
    if not (path := FOLDER / "sheets" / str(rows) / kind).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        WRITERS[kind](draft := path.with_name("draft"), rows)
        draft.rename(path)
    return path


def write_csv(path: Path, rows: int) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([HEADER, *sales(rows)])


def write_wide_csv(path: Path, rows: int) -> None:
    lines = [["Amount", *(f"Answer {number}" for number in range(1, 3000))]]
    lines += ([sale[-1], *(sale[2 + number % 6] for number in range(1, 3000))] for sale in sales(rows))
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(lines)


def write_streamed_xlsx(path: Path, rows: int) -> None:
    """Such a sheet declares no size, and has its texts in its cells."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    for row in [HEADER, *sales(rows)]:
        sheet.append(row)
    book.save(path)


def write_xlsx(path: Path, rows: int) -> None:
    """As Excel saves it: with shared texts, amounts that are formulas, and a format that shows their currency."""
    book, texts = Workbook(), {}
    for cell, code in (("A1", "dd/mm/yyyy"), ("A2", "[$€-407] #,##0.00")):
        book.active[cell] = 1
        book.active[cell].number_format = code
    book.save(skeleton := io.BytesIO())

    def cell(place: str, value: object) -> str:
        if isinstance(value, str):
            return f'<c r="{place}" t="s"><v>{texts.setdefault(value, len(texts))}</v></c>'
        if isinstance(value, date):
            return f'<c r="{place}" s="1"><v>{(value - DAY_ZERO).days}</v></c>'
        if isinstance(value, int):
            return f'<c r="{place}"><v>{value}</v></c>'
        formula = f"<f>F{place[1:]}*G{place[1:]}</f>" if place[0] == "H" else ""
        return f'<c r="{place}" s="2">{formula}<v>{float(value):.17g}</v></c>'

    body = "".join(
        f'<row r="{number}">{"".join(map(cell, (f"{letter}{number}" for letter in "ABCDEFGH"), row))}</row>'
        for number, row in enumerate([HEADER, *sales(rows)], start=1)
    )
    start = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    with zipfile.ZipFile(skeleton) as parts, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        members = {name: parts.read(name) for name in parts.namelist()}
        members["xl/worksheets/sheet1.xml"] = (
            f'<worksheet {start}><dimension ref="A1:H{rows + 1}"/><sheetData>{body}</sheetData></worksheet>'
        )
        members["xl/sharedStrings.xml"] = f"<sst {start}>{''.join(f'<si><t>{text}</t></si>' for text in texts)}</sst>"
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
        members["[Content_Types].xml"] = members["[Content_Types].xml"].replace(b"</Types>", listed.encode())
        for name, content in members.items():
            archive.writestr(name, content)


def write_xls(path: Path, rows: int) -> None:
    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="dd/mm/yyyy")
    sheet = book.add_sheet("Sheet1")
    for number, row in enumerate([HEADER, *sales(rows)]):
        for position, value in enumerate(row):
            sheet.write(number, position, value, day if isinstance(value, date) else xlwt.Style.default_style)
    book.save(path)


def write_ods(path: Path, rows: int) -> None:
    def cell(value: object) -> str:
        typed = {str: '"string"', date: f'"date" office:date-value="{value}"'}.get(type(value))
        typed = typed or f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={typed}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in [HEADER, *sales(rows)])
    space = 'xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {space.format('manifest')}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {' '.join(map(space.format, ('office', 'table', 'text')))}><office:body>"
            f'<office:spreadsheet><table:table table:name="Sheet1">{body}</table:table></office:spreadsheet>'
            "</office:body></office:document-content>",
        )


def write_html(path: Path, rows: int) -> None:
    body = "\n".join(f"<tr>{''.join(f'<td>{value}</td>' for value in row)}</tr>" for row in [HEADER, *sales(rows)])
    path.write_text(f'<html><meta charset="utf-8"><table>{body}</table></html>', encoding="utf-8")


def write_parquet(path: Path, rows: int) -> None:
    parquet.write_table(pa.table(list(map(list, zip(*sales(rows), strict=True))), names=HEADER), path)


def entries(rows: int) -> list[statements.Entry]:
    return [
        statements.Entry(sale[1].month, sale[-1], sale[0]) for sale in sorted(sales(rows), key=lambda s: s[1].month)
    ]


WRITERS = {
    "sales.xlsx": write_xlsx,
    "streamed.xlsx": write_streamed_xlsx,
    "sales.csv": write_csv,
    "wide.csv": write_wide_csv,
    "sales.xls": write_xls,
    "sales.ods": write_ods,
    "sales.html": write_html,
    "sales.parquet": write_parquet,
    "mt940.sta": lambda path, rows: path.write_text(statements.mt940(0, entries(rows))),
    "camt.xml": lambda path, rows: path.write_text(statements.camt(0, entries(rows))),
}
