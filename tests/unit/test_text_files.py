import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from decimal import Decimal
from hashlib import md5
from unicodedata import normalize

import pytest
from babel.dates import get_month_names
from support.loader import Loader, table

from loaders.errors import LoadError
from loaders.files import folder, grid
from loaders.files.formats import delimited
from loaders.files.values.dates import month_number
from loaders.files.values.vocabulary import WORDS
from loaders.landing import casting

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
    "decimal commas": SEMICOLONS.replace("4200.50", "4.200,50").encode(),
    "sep line": ("sep=|\n" + CLEAN.replace(",", "|")).encode(),
    "title and gaps": ("Staff, March\n\n" + CLEAN.replace("\n2,", "\n\n2,") + ",,,,\n").encode(),
    "typed header": CLEAN.replace(HEADER, " ID, First Name ,CODE,Hired,Salary,\n").encode(),
    "other order": b"salary,hired,code,first name,id\n"
    + "4200.5,2021-03-04,007,Renée,1\n,2019-11-25,NA,Núñez,2".encode(),
    "ids as floats": CLEAN.replace("\n1,", "\n1.0,").encode(),
    "header repeated": CLEAN.replace("\n2,", f"\n{HEADER}2,").encode(),
    "row twice": (CLEAN + "2,Núñez,NA,2019-11-25,\n").encode(),
    "space after a quote": CLEAN.replace("Renée", '"Renée" ').encode(),
    "tab after a quote": CLEAN.replace("4200.50", '"4,200.50"\t').encode(),
    "formula for a code": CLEAN.replace("007", '="007"').encode(),
    "blank line after each": CLEAN.replace("\n", "\r\r\n").encode(),
    "accents apart": normalize("NFD", CLEAN).encode(),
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


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Małgorzata Wiśniewska", "cp1250"),
        ("Ольга Смирнова", "cp1251"),
        ("さとう たろう", "cp932"),
        ("北京市朝阳区的张先生", "gb18030"),
        ("Jürgen Müller-Lüdenscheid", "cp850"),
    ],
)
def test_an_encoding_is_a_guess_until_it_is_set(load, name, encoding):
    content = f"{HEADER}1,{name},,,\n".encode(encoding)
    guessed = load(content)
    [(_, reason, detail)] = guessed.problems()
    assert guessed.rows()[0][1] == name and reason == "encoding is a guess" and name.split()[0] in detail
    confirmed = load(content, encoding=encoding)
    assert (confirmed.rows()[0][1], confirmed.problems()) == (name, [])


@pytest.mark.parametrize("content", [b"id,v\r\n1,a\r\n\x1a", b"\x01\nid,v\n1,a\n\x03"])
def test_control_characters_around_a_short_text_do_not_hide_it(load, content):
    loader = load(content, table("id bigint, v varchar"))
    assert (loader.rows(), loader.problems()) == ([(1, "a")], [])


def test_a_unicode_file_is_not_garbled_by_the_encoding_of_older_ones(load):
    assert load(CLEAN, encoding="cp1252").rows() == ROWS


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('"Monitor 24" wide"', 'Monitor 24" wide'),
        ('"say \\"hi\\"; twice"', 'say "hi"; twice'),
        ('"24\\""', '24"'),
        ('"Best" chair', '"Best" chair'),
        ('"C:\\dir\\"', "C:\\dir\\"),
        ("a\\b", "a\\b"),
        ('"two_x000D_\nlines"', "two\nlines"),
    ],
)
def test_quotes_and_backslashes_leave_text_as_it_was(load, written, text):
    assert column(load, "varchar", written, '"Desk"') == [text, "Desk"]


def test_a_barcode_that_lost_its_digits_lands_empty_and_an_amount_does_not_land(load):
    loader = load(f"{HEADER}1,A,4.00638E+12,,5\n2,B,,,1.23457E+12\n")
    assert loader.rows() == [(1, "A", None, None, 5)]
    assert [(record, reason) for record, reason, _ in loader.problems()] == [
        ("2", "unreadable value"),
        ("a.csv row 2", "digits lost"),
    ]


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
        "$(1,234.50)",
        "($1,234.50)",
        "(1 234,50) zł",
        "-1 234,50 PLN",
        "SEK -1 234,50",
        "-R$ 1.234,50",
        "Rs.-1,234.50",
        "-₩1,234.5",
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
        "Monday, 25th of March 2024",
        "25MAR2024",
        "25. März 2024",
        "25-Mrz-24",
        "lundi 25 mars 2024",
        "25 de marzo de 2024",
        "25 марта 2024 г.",
        "2024. március 25.",
        "2024. 03. 25.",
        "2024年3月25日",
        "25.03.2024 r.",
    ],
)
def test_spellings_of_a_date(load, cell):
    assert column(load, "date", cell) == [date(2024, 3, 25)]


@pytest.mark.parametrize("language", WORDS["languages"])
def test_the_names_of_months_are_those_of_unicode(language):
    for width in ("wide", "abbreviated"):
        for context in ("format", "stand-alone"):
            assert list(map(month_number, get_month_names(width, context, language).values())) == list(range(1, 13))


def test_spellings_of_a_time(load):
    cells = ("3/25/2024 2:30 PM", "25.03.2024 14:30", "2024-03-25T16:30:00+02:00", "Mon Mar 25 2024 16:30:00 GMT+0200")
    cells += ("Mar 25, 2024 7:30:00 AM PDT", "25 mars 2024 à 14h30", "25.03.2024 14.30", "25.03.2024, 14:30 Uhr")
    cells += ("3/25/2024 2:30 p.m.",)
    assert column(load, "timestamp", *cells) == [datetime(2024, 3, 25, 14, 30)] * 9


def test_a_dash_is_zero_of_an_amount_and_no_value_of_a_date_or_a_year(load):
    assert column(load, "decimal(9,2)", " - ", "\u2013", "$ -", "1.200,-", "12.\u2013") == [0, 0, 0, 1200, 12]
    assert load("id;day;year\n1;-;-\n", table("id bigint, day date, year bigint")).rows() == [(1, None, None)]


def test_amounts_in_another_currency_than_the_others_do_not_land(tmp_path):
    (tmp_path / "1.csv").write_text("id;v\n1;€1\n2;$2\n3;3 EUR\n")
    (tmp_path / "2.csv").write_text("id;v\n4;£4\n")
    loader = Loader(tmp_path, table("id bigint, v decimal(9,2)"), path="*.csv")
    loader.load()
    assert loader.rows() == [(1, 1), (3, 3)]
    assert [detail.split(". ")[0] for _, _, detail in loader.problems()] == [
        "1.csv row 3, v is in $, and other rows are in EUR",
        "2.csv row 2, v is in GBP, and other rows are in EUR",
    ]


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
            r"row 3, column 'v': the date can have the day or the month first.*date_format",
        ),
        ("date", ["13/01/2024", "01/13/2024", "03/04/2024"], "date_format"),
        (
            "decimal(9,3)",
            ["1.234"],
            r"column 'v': the mark in the number can be for decimals or for thousands.*decimal:",
        ),
    ],
)
def test_what_is_truly_ambiguous_is_named(load, kind, cells, message):
    with pytest.raises(LoadError, match=message) as raised:
        column(load, kind, *cells)
    assert cells[-1] not in str(raised.value)


@pytest.mark.parametrize(
    ("row", "detail"),
    [
        ("3,A,,,tbd", 'salary: "tbd" is not a number'),
        ("3,A,,31/02/2024,", 'hired: "31/02/2024" is not a date'),
        ("3,A,,March 2024,", 'hired: "March 2024" is not a date'),
        ("3,A,,25/03/2024 10:00 IST,", 'hired: "25/03/2024 10:00 IST" is not a date'),
        ("3,A,,25/03/2024 10:00 W,", 'hired: "25/03/2024 10:00 W" is not a date'),
        ("3,#REF!,,,1", "first_name holds the error #REF!"),
        ("3,A,,,100,50", 'the row has more cells than the header, from "50"'),
        (",A,,,1", "id is empty"),
        ("3,A,,,10%", "salary is a percentage"),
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
        (b"%PDF-1.7", "is a PDF"),
        ("<?xml version='1.0'?><Document/>", "XML or HTML with no table"),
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


def test_tidy_and_untidy_blocks_of_lines_give_the_same_rows_and_numbers(load, monkeypatch):
    rows = ['1,"a, ""b""",,,1', '2,"two\nlines",,,2', "", '3,"24" wide",,,3', "4, d,,,x", "5,e", '6,"",,,"6"']
    content = "Staff\n" + HEADER + "\r\n".join(rows)
    whole = load(content)
    assert [row[1] for row in whole.rows()] == ['a, "b"', "two\nlines", '24" wide', "e", None]
    assert whole.problems()[0][2].startswith("a.csv row 8, salary")
    for size in (1, 20, 40):
        monkeypatch.setattr(delimited, "CHARACTERS_PER_BLOCK", size)
        cut = load(content)
        assert (cut.rows(), cut.problems()) == (whole.rows(), whole.problems())


def test_files_that_load_side_by_side_each_find_their_delimiter():
    texts = ['a;b\nx,y;"1\n2";3\n', 'Title\na,b,c\n1,"' + "word; " * 200 + '\n",3\n4,5\n'] * 20
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            delimiters = [sheet.delimiter for [sheet] in pool.map(delimited.read_sheets, texts)]
    finally:
        sys.setswitchinterval(interval)
    assert delimiters == [delimited.read_sheets(text)[0].delimiter for text in texts[:2]] * 20


def test_a_problem_escapes_the_line_breaks_and_control_characters_of_its_cell(tmp_path):
    (tmp_path / "a.csv").write_text('id,pay\n1,5\n2,"on\nrequest\x1b[31m"\n' + "3,7\n" * 100)
    loader = Loader(tmp_path, table("id bigint, pay bigint"), path="a.csv")
    loader.load()
    [(_, _, detail)] = loader.problems()
    assert r'pay: "on\nrequest\u001b[31m" is not a whole number' in detail


@pytest.mark.parametrize("amount", ["-0.5", "999999999999.999999", "1000000000000"])
def test_row_keys_are_those_that_workspaces_have_stored(load, amount):
    rows = "what;amount\nRent;9.5\nTax;x\nRent;9.5\n" + f"Loan;{amount}\n"
    loader = load(rows, table("what varchar, amount decimal(26,6)", ""))
    digests = [
        md5(f'{{"":"{what}","":{Decimal(value):.6f}}}'.encode()).hexdigest()
        for what, value in (("Rent", "9.5"), ("Loan", amount))
    ]
    keys = {f"{digests[0]}-1", f"{digests[0]}-2", f"{digests[1]}-1"}
    assert {key for (key,) in loader.sql("select _row_key from raw.s__t")} == keys
    (loader.folder / "a.csv").write_text(rows + "Rent;9.5\nShip;5000000000000\n")
    assert loader.changes() == (2, 0, 0)


def test_a_row_has_all_its_faults_where_its_columns_are_cast_a_few_at_a_time(load, monkeypatch):
    monkeypatch.setattr(casting, "COLUMNS_PER_QUERY", 1)
    loader = load(f"{CLEAN}3,A,,soon,tbd\n")
    [(_, _, detail)] = loader.problems()
    assert loader.rows() == ROWS and '"soon" is not a date' in detail and '"tbd" is not a number' in detail


def test_long_columns_are_read_by_several_threads_with_the_same_rows(load, monkeypatch):
    monkeypatch.setattr(grid, "LONG_COLUMN", 0)
    assert load(SAVED_AS["header repeated"]).rows() == ROWS
