from dataclasses import replace
from decimal import Decimal

import pytest
from support.loader import Loader, table
from support.samples import added

TABLE = table("a varchar, b varchar, day date, n bigint, amount decimal(9,2)", "")


def load(folder, lines, described=TABLE):
    """`lines` are parted by spaces, and have _ for a space."""
    header = ";".join(column.name for column in described.columns)
    (folder / "a.csv").write_text("\n".join([header, *lines.split()]).replace("_", " "))
    loader = Loader(folder, described, path="a.csv")
    loader.load()
    return loader


def outcome(loader):
    """The sum of the last column, and the rows that are problems."""
    return sum(row[-1] or 0 for row in loader.rows()), [int(record.split()[-1]) for record, _, _ in loader.problems()]


@pytest.mark.parametrize(
    ("lines", "total", "problems"),
    [
        ("Rent;100 Power;20 Subtotal;120 Wages;500 Total;620", "620", []),
        ("A;1.5 B;2 North_Total;3.5 C;4 D;5 South_Total;9 Grand_Total;12.5", "12.5", []),
        ("A;10.5 B;20 Total;30.5 C;5 D;5 E;5", "45.5", []),
        ("Total;6 A;1 B;2 C;3", "6", []),
        ("A;33.33 B;33.33 C;33.33 D;33.33 E;33.33 F;33.33 Total;200.00", "199.98", []),
        ("A;33 B;33 C;33 Total;100", "99", []),
        ("A;10.5 B;20 ;30.5", "30.5", []),
        ("Fees;7 Rent;100 Office;20 Total_for_Rent;120 Total;127", "127", []),
        ("Income; A;90 B;10 Total_income;100 Costs; C;30 Total_costs;30 Net_profit;70", "130", []),
        # Totals that do not check out.
        ("A;10 B;20 Total;31", "30", [4]),
        ("A;10.50 B;20.25 Total;30.80", "30.75", [4]),
        ("A;1000 B;20 Total_costs;120", "1020", [4]),
        ("A;10.5 B;20 ;31.5", "30.5", [4]),
        ("A;10 B;20 Subtotal;35 C;5 D;6 Subtotal;11 Total;41", "41", [4]),
        ("A;80 B;10 Total_income;90 C;30 Total_costs;30 Net_profit;65", "120", [7]),
        # One row above proves nothing.
        ("Paste_Fresh;12 Paste_Total;12 Brush;7 Floss;30", "49", [3]),
        ("A;90 Total_income;90 C;30 Total_costs;30 Net_profit;65", "120", [3, 5, 6]),
        ("A;90 Total_income;90 C;30 Total_costs;30 Net_profit;60", "120", []),
        ("A;5 Total;5", "5", []),
        # Other summaries.
        ("A;400 B;700 C;1300 Max;1300 Min;400 Average;800 Median;700 Count;3 Total;2400", "2400", []),
        ("A;1 B;3 Total;4 C;10 D;30 Average;20", "44", []),
        ("A;400 B;700 Average;500", "1100", [4]),
        ("A;400 B;700 Total;1100 Class_Average;550", "1100", []),
        ("A;400 B;700 Max;650 Min;400", "1100", [4]),
        ("A;400 B;700 Max_Weber;700", "1800", []),
        ("A;400 B;700 Max;650", "1750", []),
        ("A;400 B;700 Max;700 C;5", "1805", []),
        # Data that looks like a total.
        ("Soap;40 Brush;30 Total_Care;3.5 Comb;2", "75.5", []),
        ("Net_sales;10 Net;20", "30", []),
        ("North;10 ;20 ;30 South;5 ;7 ;9", "81", []),
        ("A;500 B;20 ;5", "525", []),
        ("A;10 B;5 C;5 D;20 E;10 F;10", "60", []),
    ],
)
def test_a_total_is_a_check_and_no_data(tmp_path, lines, total, problems):
    loader = load(tmp_path, lines, table("what varchar, amount decimal(9,2)", ""))
    assert outcome(loader) == (Decimal(total), problems)


@pytest.mark.parametrize(
    ("lines", "total", "problems"),
    [
        ("EUR;Rent;;;100 EUR;Power;;;30 EUR;Total_2024;;;130", 130, []),
        ("N;a;;;10 N;Total_N;;;10 S;a;;;5 S;b;;;7 S;Total_S;;;12 ;Grand_Total;;;22", 22, []),
        ("N;a;;;10 N;b;;;20 N;c;;;12 N;;;;42", 42, []),
        (";a;;2;10 ;b;;4;20 ;Total;;3;30", 30, []),
        (";a;;2;10 ;b;;4;20 --;Total;-;-;30", 30, []),
        (";a;;2;10 ;b;;4;20 ;Total;;7;30", 30, [4]),
        (";a;2024-01-01;;10 ;b;2024-01-02;;20 ;;Total;;30", 30, []),
        (";a;2024-01-01;;10 ;b;2024-01-02;;20 ;Closing_balance;;;930", 30, [4]),
        (";Esso;2024-01-01;;20 ;Aral;2024-01-02;;30 ;Total;2024-01-09;;50", 100, []),
        ("P1;Soap;;2;40 P2;Brush;;1;30 P3;Total_Care;;3;6", 76, []),
    ],
)
def test_the_other_columns_tell_a_total_from_data(tmp_path, lines, total, problems):
    assert outcome(load(tmp_path, lines)) == (total, problems)


def test_a_row_with_a_key_is_data_and_the_yaml_can_turn_totals_off(tmp_path):
    keyed = table("id bigint, name varchar, amount decimal(9,2)")
    assert outcome(load(tmp_path, "1;A;10 2;B;20 3;Total;30 Total;;60", keyed)) == (60, [])
    unchecked = replace(table("name varchar, amount decimal(9,2)", ""), totals=False)
    assert outcome(load(tmp_path, "A;10 B;20 Total;30", unchecked)) == (60, [])


def test_a_wrong_total_says_by_how_much(tmp_path):
    [(_, reason, detail)] = load(tmp_path, ";a;;;10.50 ;b;;;20 ;Total;;;31.50").problems()
    assert reason == "total does not check out"
    assert detail.startswith("amount is 31.50, but the rows above it add up to 30.50") and "totals: false" in detail


def test_a_total_may_be_off_by_the_noise_of_binary_fractions(tmp_path):
    rows = "N,333.333333333333\nS,2857.14285714286\nE,555.555555555556\nTotal,3746.03174603177\n"
    loader = added(tmp_path, f"Region,Plan\n{rows}")
    assert (len(loader.rows()), loader.problems()) == (3, [])


def test_a_total_takes_no_row_out_of_the_table_beside_it(tmp_path):
    rows = "Rent,900,,Shop,5000\nWater,30,,Market,2000\nPower,120,,Total,7000\nPhone,40,,,\nTotal,1090,,,\n"
    loader = added(tmp_path, f"Cost,Amount,,Income,Per year\n{rows}")
    assert loader.sql("select count(*), sum(amount), sum(per_year) from raw.s__a") == [(4, 1090, 7000)]
    assert loader.problems() == []


PIVOT = "Row Labels,Sum\nEU,30.5\nDE,10\nDesk,4\nLamp,6\nFR,20.5\nDesk,20.5\nUS,7.5\nNY,7.5\nDesk,3\nLamp,4.5\n"


@pytest.mark.parametrize("count", [6, 8, 12])
def test_a_run_of_equal_amounts_is_no_pivot_table(tmp_path, count):
    loader = added(tmp_path, "Item,Amount\n" + "Rent,950.50\n" * count)
    assert (len(loader.rows()), loader.problems()) == (count, [])


@pytest.mark.parametrize(("last_row", "problems"), [("Grand Total,38\n", 0), ("", 5)])
def test_the_subtotals_of_a_pivot_table_become_the_groups_of_its_rows(tmp_path, last_row, problems):
    loader = added(tmp_path, PIVOT + last_row)
    assert loader.rows() == [
        ("EU > DE", "Desk", 4),
        ("EU > DE", "Lamp", 6),
        ("EU > FR", "Desk", 20.5),
        ("US > NY", "Desk", 3),
        ("US > NY", "Lamp", 4.5),
    ]
    assert len(loader.problems()) == problems
