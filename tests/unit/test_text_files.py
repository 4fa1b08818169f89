from datetime import date, datetime
from decimal import Decimal

import pytest
from support.loader import Loader, table

from loaders.errors import LoadError
from loaders.files import folder

PEOPLE = table("id bigint, first_name varchar, code varchar, hired date, salary decimal(18,4)")
HEADER = "id,first_name,code,hired,salary\n"
CLEAN = HEADER + "1,Renée,007,2021-03-04,4200.50\n2,Núñez,NA,2019-11-25,\n"
ROWS = [(1, "Renée", "007", date(2021, 3, 4), Decimal("4200.5")), (2, "Núñez", "NA", date(2019, 11, 25), None)]
SEMICOLONS = CLEAN.replace(",", ";")
SAVED_AS = {
    "clean": CLEAN.encode(),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decimal commas": SEMICOLONS.replace("4200.50", "4.200,50").encode(),
    "sep line": ("sep=|\n" + CLEAN.replace(",", "|")).encode(),
    "title and gaps": ("Staff, March\n\n" + CLEAN.replace("\n2,", "\n\n2,") + ",,,,\n").encode(),
    "typed header": CLEAN.replace(HEADER, " ID, First Name ,CODE,Hired,Salary,Remarks\n").encode(),
    "other order": b"salary,hired,code,first name,id\n"
    + "4200.5,2021-03-04,007,Renée,1\n,2019-11-25,NA,Núñez,2".encode(),
    "ids as floats": CLEAN.replace("\n1,", "\n1.0,").encode(),
    "header repeated": CLEAN.replace("\n2,", f"\n{HEADER}2,").encode(),
    "row twice": (CLEAN + "2,Núñez,NA,2019-11-25,\n").encode(),
    "space after a quote": CLEAN.replace("Renée", '"Renée" ').encode(),
    "stray NUL": CLEAN.replace("Ren", "Re\0n").encode(),
}


@pytest.fixture
def load(tmp_path):
    def load(content, described=PEOPLE, **options):
        (tmp_path / "a.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        loader = Loader(tmp_path, described, path="a.csv", **options)
        loader.load()
        return loader

    return load


def column(load, kind, *cells, **options):
    content = "id;v\n" + "".join(f"{number};{cell}\n" for number, cell in enumerate(cells))
    loader = load(content, table(f"id bigint, v {kind}"), **options)
    assert not loader.problems()
    return [value for _, value in loader.rows()]


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it(load, form):
    loader = load(SAVED_AS[form])
    assert (loader.rows(), loader.problems()) == (ROWS, [])


def test_a_no_break_space_is_a_space(load):
    assert column(load, "varchar", "New\xa0York\xa0", "New York") == ["New York"] * 2


@pytest.mark.parametrize(("name", "encoding"), [("Małgorzata Wiśniewska", "cp1250"), ("Ольга Смирнова", "cp1251")])
def test_other_code_pages(load, name, encoding):
    assert load(f"{HEADER}1,{name},,,\n".encode(encoding)).rows()[0][1] == name


@pytest.mark.parametrize(
    "cell",
    [
        "-1234.5",
        "-1,234.50",
        "-1.234,5",
        "-1 234,50",
        "-1'234.5",
        "(1,234.50)",
        "1234.5-",
        "\u22121234.5",
        "-€1,234.50",
        "-1.234,50\u00a0€",
        "-1.2345E+03",
    ],
)
def test_spellings_of_a_number(load, cell):
    assert column(load, "decimal(18,4)", cell) == [Decimal("-1234.5")]


@pytest.mark.parametrize(
    "cell",
    [
        "25/03/2024",
        "3/25/24",
        "25.3.2024",
        "2024/03/25",
        "20240325",
        "25-Mar-24",
        "March 25, 2024",
        "45376",
        "2024-03-25T00:00:00",
    ],
)
def test_spellings_of_a_date(load, cell):
    assert column(load, "date", cell) == [date(2024, 3, 25)]


def test_spellings_of_a_time(load):
    cells = ("3/25/2024 2:30 PM", "25.03.2024 14:30", "2024-03-25T16:30:00+02:00", "Mon Mar 25 2024 16:30:00 GMT+0200")
    assert column(load, "timestamp", *cells) == [datetime(2024, 3, 25, 14, 30)] * 4


def test_other_cells_or_a_setting_settle_an_ambiguous_one(load):
    assert column(load, "decimal(9,3)", "1.234", "0,5")[0] == 1234
    assert column(load, "decimal(9,3)", "1.234", "0.5")[0] == Decimal("1.234")
    assert column(load, "decimal(9,3)", "1.234", decimal=",") == [1234]
    assert load(f"{HEADER}1,,,,1.085\n").rows()[0][4] == Decimal("1.085")
    assert column(load, "date", "03/04/2024", "13/04/2024")[0] == date(2024, 4, 3)
    assert column(load, "date", "03/04/2024", "04/13/2024")[0] == date(2024, 3, 4)
    assert column(load, "date", "03/04/2024", "2024-01-01", date_format="%m/%d/%Y")[0] == date(2024, 3, 4)


@pytest.mark.parametrize(
    ("kind", "cells", "message"),
    [
        (
            "date",
            ["01/01/2024", "03/04/2024"],
            r"row 3, column 'v': 03/04/2024 can be 2024-04-03 or 2024-03-04.*date_format",
        ),
        ("date", ["13/01/2024", "01/13/2024", "03/04/2024"], "date_format"),
        ("decimal(9,3)", ["1.234"], r"column 'v': 1.234 can be 1.234 or 1234.*decimal:"),
        ("decimal(9,3)", ["$1", "€1"], "mixes EUR and USD"),
    ],
)
def test_what_is_truly_ambiguous_is_named(load, kind, cells, message):
    with pytest.raises(LoadError, match=message):
        column(load, kind, *cells)


@pytest.mark.parametrize(
    ("row", "detail"),
    [
        ("3,A,,,tbd", 'salary: "tbd" is not a number'),
        ("3,A,,31/02/2024,", 'hired: "31/02/2024" is not a date'),
        ("3,A,,March 2024,", 'hired: "March 2024" is not a date'),
        ("3,A,,25/03/2024 10:00 EST,", 'hired: "25/03/2024 10:00 EST" is not a date'),
        ("3,#REF!,,,1", "first_name holds the error #REF!"),
        ("3,A,,,100,50", 'the row has more cells than the header, from "50"'),
        (",A,,,1", "id is empty"),
        ("3,Total,,,4200.50", "the row is the total of the others"),
    ],
)
def test_a_bad_row_is_a_problem_and_the_others_load(load, row, detail):
    loader = load(f"{CLEAN}{row}\n")
    [(_, _, found)] = loader.problems()
    assert loader.rows() == ROWS and found.startswith(f"a.csv row 4, {detail}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,first_name,code,hired\n", "no column 'salary'"),
        ("", "empty"),
        (HEADER.replace("\n", ",salary\n"), "'salary' twice"),
        (HEADER + '1,"Ann,,,1\n2,Bob,,,2\n', "row 2: a quote"),
        (bytes(range(256)) * 9, "not a text file"),
    ],
)
def test_a_file_that_cannot_be_a_table_is_refused(load, content, message):
    with pytest.raises(LoadError, match=message):
        load(content)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(folder.MOST_BYTES + 1)
    with pytest.raises(LoadError, match="limit of 256 MB"):
        Loader(tmp_path, PEOPLE, path="a.csv").load()


def test_a_glob_skips_lock_files_and_misses_no_file_silently(tmp_path):
    for name, content in {
        "1.csv": HEADER + "1,,,,\n",
        "2.csv": "ID;First name;code;hired;salary\n2;;;;\n",
        "~$1.csv": "x",
    }.items():
        (tmp_path / name).write_text(content)
    loader = Loader(tmp_path, PEOPLE, path="*.csv")
    assert loader.changes() == (2, 0, 0)
    assert loader.load().method == "unchanged"
    (tmp_path / "2.csv").rename(tmp_path / "renamed.csv")
    assert loader.changes() == (0, 0, 0)
    (tmp_path / "1.csv").unlink()
    with pytest.raises(LoadError, match=r"1\.csv is gone.*--allow-mass-delete"):
        loader.load()
    assert loader.load(allow_mass_delete=True).deleted == 1


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("Rent 100, Power 20, Subtotal 120, Wages 500, Total 620", [4, 6]),
        ("A 1.5, B 2, North Total 3.5, C 4, D 5, South Total 9, Grand Total 12.5", [4, 7, 8]),
        ("A 10.5, B 20, Total 30.5, C 5, D 5, E 5, F 5, G 5, H 5", [4]),
        ("Total 6, A 1, B 2, C 3", [2]),
        ("Shell 10, Total 25, Esso 5, Total 7", []),
    ],
)
def test_rows_that_add_up_others_stay_out_wherever_they_are(load, lines, totals):
    rows = [";".join(line.rsplit(" ", 1)) for line in lines.split(", ")]
    loader = load("\n".join(["what;amount", *rows]), table("what varchar, amount decimal(9,2)", ""))
    assert [record for record, _, _ in loader.problems()] == [f"a.csv row {number}" for number in totals]
    assert len(loader.rows()) == len(rows) - len(totals)


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("EUR;Rent;;;100 EUR;Power;;;30 EUR;Total_2024;;;130", 1),
        ("N;a;;;10 N;Total_N;;;10 S;a;;;5 S;b;;;7 S;Total_S;;;12 ;Grand_Total;;;22", 3),
        ("N;a;;;10 N;b;;;20 N;c;;;12 N;;;;42", 1),
        (";a;;2;10 ;b;;4;20 ;Total;;3;30", 1),
        (";Esso;;2024;50 ;Total;;2024;61 ;Aral;;2024;40 ;Total;;2024;55", 0),
        (";Soap;;2;3.50 ;Brush;;1;4.10 ;Total_Care;;3;6.20", 0),
        (";Esso;2024-01-01;;50 ;Total;2024-01-09;;50", 0),
    ],
)
def test_totals_are_told_from_rows_that_look_like_them(load, lines, totals):
    content = "\n".join(["a;b;day;n;amount", *lines.split()]).replace("_", " ")
    loader = load(content, table("a varchar, b varchar, day date, n bigint, amount decimal(9,2)", ""))
    assert (len(loader.problems()), len(loader.rows())) == (totals, len(lines.split()) - totals)
