from datetime import date

import pytest
from support.loader import Loader, table
from support.samples import added, write_workbook

JANUARY, FEBRUARY, MARCH = (date(2026, month, 1) for month in (1, 2, 3))


@pytest.mark.parametrize(
    ("titles", "starts"),
    [
        ("Jan 2026;Feb 2026;Mar 2026", [JANUARY, FEBRUARY, MARCH]),
        ("Jan-26;Feb-26;Mar-26", [JANUARY, FEBRUARY, MARCH]),
        ("2026-01;2026-02;2026-03", [JANUARY, FEBRUARY, MARCH]),
        ("01.2026;02.2026;03.2026", [JANUARY, FEBRUARY, MARCH]),
        ("Januar 2026;février 2026;2026年3月", [JANUARY, FEBRUARY, MARCH]),
        ("31/01/2026;28/02/2026;31/03/2026", [JANUARY, FEBRUARY, MARCH]),
        ("2026-01-05;2026-01-12;2026-01-19", [date(2026, 1, day) for day in (5, 12, 19)]),
        ("Q1 2026;Q2 2026;Q3 2026", [date(2026, month, 1) for month in (1, 4, 7)]),
        ("2024;2025;2026", [date(year, 1, 1) for year in (2024, 2025, 2026)]),
        ("Jan;Feb;Mar", [None] * 3),
        ("Jan 31;Feb 28;Mar 31", [None] * 3),
        ("1;2;3", [None] * 3),
    ],
)
def test_each_period_becomes_a_row(tmp_path, titles, starts):
    loader = added(tmp_path, f"Line;{titles}\nRent;50;61;77\n")
    expected = [("Rent", *row) for row in zip(titles.split(";"), starts, (50, 61, 77), strict=True)]
    assert loader.sql("select line, period, period_start, value from raw.s__a order by value") == expected
    assert loader.problems() == []


def test_a_new_month_arrives_by_itself_and_a_line_with_no_amount_lands_once(tmp_path):
    loader = added(tmp_path, ",Jan 2026\nShop,100\nRent,\n")
    assert loader.rows() == [("Rent", None, None, None), ("Shop", "Jan 2026", JANUARY, 100)]
    (tmp_path / "a.csv").write_text(",Jan 2026,Feb 2026\nShop,100,tbd\nRent,,55\n")
    loader.load()
    assert loader.rows() == [("Rent", "Feb 2026", FEBRUARY, 55), ("Shop", "Jan 2026", JANUARY, 100)]
    assert [record for record, _, _ in loader.problems()] == ["a.csv row 2, column Feb 2026"]


def test_a_row_of_amounts_with_no_label_is_not_taken_for_the_periods(tmp_path):
    loader = added(tmp_path, ",Jan,Feb,Total\nShop,20,30,50\nRent,5,7,12\n,25,37,62\n")
    assert (len(loader.rows()), loader.problems()) == (4, [])


def test_years_above_months_and_dates_as_titles_in_a_workbook(tmp_path):
    stacked = [(None, 2025, 2026), ("Period", "Dec", "Jan", "Feb"), ("Shop", 1, 2, 3)]
    write_workbook(
        tmp_path / "a.xlsx", Plan=stacked, Ends=[("Line", date(2026, 1, 31), date(2026, 2, 28)), ("A", 4, 5)]
    )
    loader = added(tmp_path, None, "a.xlsx")
    assert loader.sql("select period_label, period_start, value from raw.s__plan order by 3") == [
        ("Shop", date(2025, 12, 1), 1),
        ("Shop", JANUARY, 2),
        ("Shop", FEBRUARY, 3),
    ]
    assert loader.rows("ends") == [("A", "2026-01-31", JANUARY, 4), ("A", "2026-02-28", FEBRUARY, 5)]


def test_columns_of_totals_are_checks_and_last_year_is_a_label(tmp_path):
    header = "Line,2025,Jan-26,Feb-26,Mar-26,Q1,Apr-26,Total\n"
    loader = added(tmp_path, header + "Shop,9,1,2,3,6,4,10\nRent,8,5,5,5,15,5,25\nTotal,17,6,7,8,21,9,35\n")
    assert loader.sql("select line, column_2025, sum(value) from raw.s__a group by all order by 1") == [
        ("Rent", 8, 20),
        ("Shop", 9, 10),
    ]
    assert [(record, detail[:49]) for record, _, detail in loader.problems()] == [
        ("a.csv row 3", "Total is 25, but the row's periods add up to 20. "),
        ("a.csv row 4", "Total is 35, but the row's periods add up to 30. "),
    ]


def test_a_total_of_other_columns_is_not_checked_against_the_periods(tmp_path):
    loader = added(tmp_path, "Name,Jan-26,Feb-26,Total hours,Bonus,Total pay\nAnn,1,2,3,7,37\n")
    assert (loader.sql("select total_pay, sum(value) from raw.s__a group by all"), loader.problems()) == ([(37, 3)], [])


@pytest.mark.parametrize("content", ["Who,Jan,Feb\nDesk,Ann,Bob\n", "Name,May,Amount\nA,1,2\n", "Name,2023\nA,1\n"])
def test_other_tables_stay_wide(tmp_path, content):
    assert len(added(tmp_path, content).rows()) == 1


def test_a_wide_table_of_months_stays_as_its_yaml_has_it(tmp_path):
    (tmp_path / "a.csv").write_text("Line,Jan 2026,Feb 2026\nShop,100,110\n")
    loader = Loader(tmp_path, table("line varchar, jan_2026 decimal(9,2)", ""), path="a.csv")
    loader.load()
    assert (loader.rows(), [reason for _, reason, _ in loader.problems()]) == ([("Shop", 100)], ["new column"])
