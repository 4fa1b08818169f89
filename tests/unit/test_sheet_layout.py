"""What `add` finds on a sheet, and what a later load makes of changes to it."""

from datetime import date
from decimal import Decimal

import pytest
from support.loader import Loader, table, with_meta
from support.samples import added, inferred_source, write_workbook

from loaders.catalog import LeaveOut
from loaders.errors import LoadError

PRICES = "Item,Price\nDesk,80.5\nLamp,20.5\n"
PRICE_ROWS = [("Desk", 80.5), ("Lamp", 20.5)]


def tables(loader):
    """The rows of each table, by the names of its columns."""
    return {" ".join(column.name for column in each.columns): loader.rows(each.name) for each in loader.source.tables}


def reasons(loader):
    return [(record.removeprefix("a.csv "), reason) for record, reason, _ in loader.problems()]


@pytest.mark.parametrize(
    "above",
    [
        "Company,Acme Ltd\nReport,Prices\n",
        'Account,Main 000-1\nBalance,"1,234.50"\n\n',
        "From:,2024-01-01\nTo:,2024-01-31\n",
        "Goods,Values\n",
        "Run at,2024-01-31,10:28\n\n",
        "Price list\n2024-01-31\n\n",
        "Description,Summary\nOpening balance,5.00\nTotal credits,1.00\nClosing balance,6.00\n\n",
    ],
)
def test_a_title_or_details_above_the_header_are_no_problem(tmp_path, above):
    loader = added(tmp_path, above + PRICES)
    assert (tables(loader), loader.problems()) == ({"item price": PRICE_ROWS}, [])


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Item,Amount,\nA,1,\nB,2,\nC,3,CR\n",
            {"item amount column_3": [("A", 1, None), ("B", 2, None), ("C", 3, "CR")]},
        ),
        ("Who,Address,Address\nA,Main St,Unit 4\n", {"who address address_2": [("A", "Main St", "Unit 4")]}),
        (
            "Product,Q1,,Q2,\n,Units,Sales,Units,Sales\nDesk,2,1.5,3,2.5\n",
            {"product q1_units q1_sales q2_units q2_sales": [("Desk", 2, 1.5, 3, 2.5)]},
        ),
        ("Item,Price,Weight\n,EUR,kg\nDesk,8,3\n", {"item price_eur weight_kg": [("Desk", 8, 3)]}),
        ("Model,36,38,41\nA,5,2,7\n", {"model column_36 column_38 column_41": [("A", 5, 2, 7)]}),
        ("Name,Size\nA,S\nB,M\nC,38\nD,40\n", {"name size": [("A", "S"), ("B", "M"), ("C", "38"), ("D", "40")]}),
        (
            "2024-01-05,Shop,-1.5\n2024-01-06,Pay,9\n",
            {"column_1 column_2 column_3": [(date(2024, 1, 5), "Shop", -1.5), (date(2024, 1, 6), "Pay", 9)]},
        ),
        ("List\nPage 1\nItem,Price\nDesk,80.5\n\nList\nPage 2\nItem,Price\nLamp,20.5\n", {"item price": PRICE_ROWS}),
        ("Item,Price\nDesk,80.5\n\nPrice,Item\n20.5,Lamp\n", {"item price": PRICE_ROWS}),
        (f"{PRICES}\nStaff,Salary\nAnn,3000\n", {"item price": PRICE_ROWS, "staff salary": [("Ann", 3000)]}),
        (
            f"Company,Revenue\nCompany A,5\nCompany B,6\n\n{PRICES}",
            {"company revenue": [("Company A", 5), ("Company B", 6)], "item price": PRICE_ROWS},
        ),
        (f"Name,Town\nA,X\nB,Y\n\n{PRICES}", {"name town": [("A", "X"), ("B", "Y")], "item price": PRICE_ROWS}),
        (
            "Item,Price,Qty\nDesk,8,1\nLamp,2,1\nStaff,Role,Salary\nAnn,Cook,3000\n",
            {"item price qty": [("Desk", 8, 1), ("Lamp", 2, 1)], "staff role salary": [("Ann", "Cook", 3000)]},
        ),
    ],
)
def test_headers_and_tables(tmp_path, content, expected):
    loader = added(tmp_path, content)
    assert (tables(loader), loader.problems()) == (expected, [])


def test_prices_with_words_are_data(tmp_path):
    loader = added(
        tmp_path, "Quantity,Shirt,Hoodie\n50 and up,4.00 each,9.00 each\n2 to 49,5.00 each,10.00 each\n1,7,12\n"
    )
    assert ([row[0] for row in loader.rows()], loader.problems()) == (["1", "2 to 49", "50 and up"], [])


@pytest.mark.parametrize(
    "above", ["Mugs,3.00,2.50\n", "Mugs,small,large\nWhite,from 3.00,from 4.50\n\n", "Mugs,Red,3\n"]
)
def test_a_row_with_amounts_above_the_header_lands_or_is_a_problem(tmp_path, above):
    loader = added(tmp_path, PRICES)
    (tmp_path / "a.csv").write_text(above + PRICES)
    loader.load()
    assert (loader.rows(), [reason for _, reason in reasons(loader)]) == (PRICE_ROWS, ["rows not loaded"])


@pytest.mark.parametrize("trailer", ["T,2\n", "TRAILER,2,30.50\n", "Record count,2\nEOF\n"])
def test_a_trailer_record_is_a_footer(tmp_path, trailer):
    loader = added(tmp_path, "Type,Units,Amount\nD,7,10.50\nD,8,20.00\n" + trailer)
    assert (len(loader.rows()), [reason for _, reason in reasons(loader)]) == (2, ["footer"])


def test_a_last_row_with_another_code_and_an_empty_cell_is_no_trailer(tmp_path):
    loader = added(tmp_path, "Currency,Amount,Note\nEUR,10.50,a\nEUR,20.00,b\nUSD,5.00,\n")
    assert (len(loader.rows()), loader.problems()) == (3, [])


def test_debit_and_credit_give_the_sign_and_a_dash_is_no_balance(tmp_path):
    loader = added(tmp_path, 'Text,Amount,Balance\nA,12.40 DR,5.00\nB,"1,250.10 CR",-\nC,-,7.00\n')
    assert loader.rows() == [("A", Decimal("-12.4"), 5), ("B", Decimal("1250.1"), None), ("C", 0, 7)]


def test_an_id_that_excel_has_cut_short_is_a_problem_under_any_title(tmp_path):
    loader = added(tmp_path, "Valor;ID da transação\n10,00;1,23456765432346E+021\n20,00;7,65432123456789E+021\n")
    assert (loader.rows(), reasons(loader)) == ([(10, None), (20, None)], [("rows 2 to 3", "digits lost")])


def test_a_row_with_only_the_optional_part_of_its_key_has_no_key(tmp_path):
    costs = with_meta(table("model varchar, since date, cost decimal(9,2)", "model since"), "since", optional=True)
    (tmp_path / "a.csv").write_text("model,since,cost\nA,,1\n,2024-01-01,2\n")
    loader = Loader(tmp_path, costs, path="a.csv")
    loader.load()
    assert (loader.rows(), loader.problems()[0][1:]) == ([("A", None, 1)], ("no key", "a.csv row 3, model is empty"))


def test_tables_with_the_same_header_are_told_apart_by_their_titles(tmp_path):
    loader = added(tmp_path, f"Budget\n{PRICES}\nActual\nItem,Price\nDesk,7\n")
    assert (loader.rows("budget"), loader.rows("actual"), loader.problems()) == (PRICE_ROWS, [("Desk", 7)], [])


def test_a_word_for_a_price_after_a_gap_starts_no_table(tmp_path):
    loader = added(tmp_path, "Item,Price\nDesk,80.5\n\nSofa,on request\nLamp,20.5\n")
    assert (tables(loader), reasons(loader)) == ({"item price": PRICE_ROWS}, [("row 4", "unreadable value")])


def test_a_footer_is_a_problem_and_leaves_dates_as_dates(tmp_path):
    loader = added(tmp_path, "Date,Text,Amount\n01/13/2024,Shop,-1.50\n\nDownloaded 01/30/2024 10:28 am\nBy Ann\n")
    assert (loader.rows(), reasons(loader)) == ([(date(2024, 1, 13), "Shop", -1.5)], [("rows 4 to 5", "footer")])


@pytest.mark.parametrize(
    ("content", "problem", "total"),
    [
        ("Item,Price,Rebate\nDesk,80.5,5\nLamp,20.5,\n", ("column 'Rebate'", "new column"), 101),
        ("Item,Price,\nDesk,80.5,\nLamp,20.5,CR\n", ("column '(column 3)'", "new column"), 101),
        (f"{PRICES}\nStaff,Salary\nAnn,3000\n", ("rows 5 to 6", "rows not loaded"), 101),
        (f"Staff,Salary\nAnn,3000\nBob,2000\n\n{PRICES}", ("rows 1 to 3", "rows not loaded"), 101),
        (f"Chair,9\n{PRICES}", ("row 1", "rows not loaded"), 101),
        (f"{PRICES}\nLast year\nItem,Price\nDesk,70\n", ("row 5", "second table"), 171),
    ],
)
def test_what_is_new_in_a_file_is_a_problem(tmp_path, content, problem, total):
    loader = added(tmp_path, PRICES)
    (tmp_path / "a.csv").write_text(content)
    loader.load()
    assert (reasons(loader), sum(price for _, price in loader.rows())) == ([problem], total)
    (tmp_path / "a.csv").write_text(PRICES)
    loader.load()
    assert loader.problems() == []


def test_leaving_out_a_note_leaves_in_an_entry_that_starts_alike(tmp_path):
    described = table("item varchar, price decimal(9,2)", "", leave_out=LeaveOut(rows=("Staff", "Total")))
    (tmp_path / "a.csv").write_text("Item,Price\nStaff,5\nRent,7\nTotal,99\n\nStaff,Salary\nAnn,3000\n")
    loader = Loader(tmp_path, described, path="a.csv")
    loader.load()
    assert (loader.rows(), loader.problems()) == ([("Rent", 7), ("Staff", 5)], [])


def test_an_empty_column_is_typed_by_its_title_or_becomes_a_problem(tmp_path):
    loader = added(tmp_path, "Text,Credit,Extra\nA,,\n")
    (tmp_path / "a.csv").write_text("Text,Credit,Extra\nA,1.50,2.50\n")
    loader.load()
    assert (loader.rows(), reasons(loader)) == ([("A", 1.5, "2.50")], [("column 'Extra'", "column is text")])


def test_a_sheet_with_no_header_is_a_problem_beside_others_and_refused_alone(tmp_path):
    write_workbook(tmp_path / "a.xlsx", ("Item", "Price"), ("Desk", 1), Sums=[(1.5, 2), (3, 1.5)])
    assert reasons(added(tmp_path, None, "a.xlsx")) == [("a.xlsx sheet 'Sums'", "sheet not loaded")]
    with pytest.raises(LoadError, match="no row that looks like a header"):
        added(tmp_path, "1.5,2\n3,1.5\n")


@pytest.mark.parametrize(
    ("title", "cells", "kind"),
    [
        ("Account Balance", "1.234,50 20", "decimal"),
        ("Phone costs", "12 14", "decimal"),
        ("Phone", "45,50 30,10", "decimal"),
        ("Day rate", "300 400", "decimal"),
        ("Sales to date", "45000 46000", "decimal"),
        ("Amount", "+1234567 000012", "decimal"),
        ("Salt", "1,5 2", "decimal"),
        ("Token Count", "1200 3400", "integer"),
        ("Card No.", "1234 1234", "integer"),
        ("Card Last4", "4242 1881", "text"),
        ("Secret Santa", "Ann Bob", "text"),
        ("Season Pass", "yes no", "text"),
        ("Tax Code", "10 20", "text"),
        ("Account", "4000,10 4000,20", "text"),
        ("Part", "AED123 R100", "text"),
        ("Product", "4.00638E+12 4.00639E+12", "text"),
        ("Date Posted", "20240304 20240305", "date"),
        ("Password", "swordfish x", None),
        ("PIN", "1234 9999", None),
        ("Card No.", "4111111111111111 1234", None),
        ("API key", "a1b2c3 d4e5f6", None),
    ],
)
def test_a_column_is_judged_by_its_cells_as_well_as_its_title(tmp_path, title, cells, kind):
    (tmp_path / "a.csv").write_text(f"Name;{title}\n" + "".join(f"A;{cell}\n" for cell in cells.split()))
    [inferred] = inferred_source(tmp_path, "a.csv").tables
    assert [column.type.kind for column in inferred.columns[1:]] == ([kind] if kind else [])


def test_percentages_land_as_shares_and_a_bare_number_among_them_is_a_problem(tmp_path):
    loader = added(tmp_path, "Item;Margin\nA;12,5%\nB;7 %\nC;0\nD;9%\nE;12\n")
    assert [share for _, share in loader.rows()] == [Decimal("0.125"), Decimal("0.07"), 0, Decimal("0.09")]
    assert reasons(loader) == [("row 6", "unreadable value")]


def test_a_second_table_keeps_both_rows_of_its_header(tmp_path):
    second = (
        "Weeks\n,Hours,,Pay,\nName,2025-01-06,2025-01-13,2025-01-06,2025-01-13\nAnn,40,38,400,380\nBo,20,21,200,210\n"
    )
    loader = added(tmp_path, f"Name,Wage\nAnn,10\nBo,10\n\n{second}")
    assert loader.source.tables[1].columns[3].name == "pay_2025_01_06"
    assert (loader.rows("weeks")[0], loader.problems()) == (("Ann", 40, 38, 400, 380), [])


def test_an_entry_with_a_word_for_its_quantity_starts_no_table(tmp_path):
    rows = "Kind,Part,Qty,Seller\nLED,A,2,Farnell\nLED,B,1,RS\n\nMotor,C,Samples,RS\nMotor,D,4,RS\nMotor,E,5,RS\n"
    loader = added(tmp_path, rows)
    assert (len(loader.source.tables), len(loader.rows()), reasons(loader)) == (1, 4, [("row 5", "unreadable value")])


def test_an_entry_with_rising_numbers_is_no_header(tmp_path):
    loader = added(tmp_path, "Part,Kind,Size,Qty,Seller\n,,N,Stock,\n104,Film,402,2568,Mouser\n220,Foil,603,10,RS\n")
    assert (loader.sql("select sum(qty_stock) from raw.s__a"), loader.problems()) == ([(2578,)], [])


def test_entries_after_a_gap_are_no_header_of_two_rows(tmp_path):
    later = "LM334,Source,19,5,Avnet\nMP5036,Limit switch,1D,,Mouser\nB9,Cell,3,2,RS\n"
    loader = added(tmp_path, f"Part,Kind,Qty,Cost,Seller\nB7,Cell,3,2,RS\nB8,Cell,3,2,RS\n\n{later}")
    assert (loader.sql("select sum(qty) from raw.s__a"), reasons(loader)) == ([(28,)], [("row 6", "unreadable value")])


def test_a_labelled_amount_under_the_total_of_a_list_is_a_footer(tmp_path):
    entries = "Jan,Net,20,Ann,Leeds\nJan,Pump,500,Bo,York\nFeb,Hose,9,Ann,Leeds\n"
    loader = added(tmp_path, f"Month,Product,Price,Seller,Town\n{entries}Total,,529,,\nItems over 50,,500,,\n")
    assert (loader.sql("select sum(price) from raw.s__a"), reasons(loader)) == ([(529,)], [("row 6", "footer")])


def test_a_date_among_labelled_amounts_heads_no_column(tmp_path):
    with pytest.raises(LoadError, match="no row that looks like a header"):
        added(tmp_path, "Goal,11500\nTarget date,2025-12-14\nSaved,3750\nMonthly,310\n")


@pytest.mark.parametrize(("title", "cell", "count"), [("Qty", "7", 5), ("Wholesale", "7.5", 100)])
def test_a_slip_with_digits_is_a_problem_and_leaves_its_column_a_number(tmp_path, title, cell, count):
    loader = added(tmp_path, f"Item,{title}\n" + f"A,{cell}\n" * count + "B,14+5\n")
    assert sum(value for _, value in loader.rows()) == Decimal(cell) * count
    assert reasons(loader) == [(f"row {count + 2}", "unreadable value")]
