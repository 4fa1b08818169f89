"""Files under a glob, as a provider's downloads are: they overlap, and differ in language."""

from dataclasses import replace

import pytest
from support.loader import Loader, table, with_meta
from support.samples import added, inferred_source

from loaders.catalog import Labels, Source
from loaders.errors import LoadError


def write(folder, *contents):
    for number, content in enumerate(contents, start=1):
        (folder / f"{number}.csv").write_text(content)


@pytest.mark.parametrize("title", ["Transaction ID", "id", "Transaktionscode"])
def test_a_column_that_names_the_row_is_the_key_wherever_it_stands(tmp_path, title):
    write(tmp_path, f"Name,Gross,{title}\nA,100,1A\nB,50,2A\n", f"Name,Gross,{title}\nB,50,2A\nC,20,3A\n")
    loader = added(tmp_path, None, "*.csv")
    assert ([gross for _, gross, _ in loader.rows()], loader.problems()) == ([100, 50, 20], [])


@pytest.mark.parametrize(
    "contents",
    [
        ["No,Gross\n1,100\n2,50\n", "No,Gross\n1,20\n"],
        ["Gross,Transaction ID\n100,1A\n-100,1A\n"],
        ["Gross,Reference Txn ID,Customer ID,Code\n100,1A,1,X\n50,2A,2,Y\n"],
    ],
)
def test_a_count_of_rows_a_shared_id_and_the_id_of_something_else_are_no_key(tmp_path, contents):
    write(tmp_path, *contents)
    assert inferred_source(tmp_path, "*.csv").tables[0].key == ()


@pytest.mark.parametrize(("count_repeats", "total"), [(None, 25), (True, 25), (False, 17)])
def test_with_no_key_rows_that_another_file_has_are_a_problem_until_the_user_decides(tmp_path, count_repeats, total):
    # The second file has one coffee more than the first.
    write(tmp_path, "item,price\nTea,2\nCoffee,4\nCoffee,4\n", "price;item\n4,00;Coffee\n4;Coffee\n4;Coffee\n3;Bun\n")
    loader = Loader(tmp_path, table("item varchar, price decimal(9,2)", "", count_repeats=count_repeats), path="*.csv")
    loader.load()
    assert sum(price for _, price in loader.rows()) == total
    problems = [(record, reason, detail[:47]) for record, reason, detail in loader.problems()]
    assert (
        problems
        == [("2.csv row 2", "rows repeated", "1.csv has this row too. With 2 rows in both fil")][
            : count_repeats is None
        ]
    )


def downloads(folder):
    rows = table("file varchar, line bigint, kind varchar, invoice varchar", "file line")
    rows = with_meta(with_meta(rows, "file", holds="file"), "line", holds="row")
    rows = with_meta(rows, "kind", source_name="Type", titles=("Type", "Description", "Libell\xe9 d'op\xe9ration"))
    rows = with_meta(rows, "invoice", keep=r"\d+")
    source = Source("s", (replace(rows, totals=False),), "payments", labels=Labels(file_help="Take the statement."))
    return Loader(folder, source, path="*.csv")


def test_a_column_has_any_of_its_titles_and_keeps_only_what_its_pattern_matches(tmp_path):
    french = "Libelle\u0301 d\u2019ope\u0301ration ;Invoice\nPaiement;Ann\n"
    write(tmp_path, "Description,Type,Invoice\nx,Payment,1001 - Ann\ny,Fee,7,Ann\n", french)
    (tmp_path / "quiet.CSV").write_text("Type,Invoice\n")
    (tmp_path / "z.CSV").write_text("Type,Invoice\nRefund,12_34\n")
    loader = downloads(tmp_path)
    loader.load()
    assert loader.rows() == [
        ("1.csv", 2, "Payment", "1001"),
        ("2.csv", 2, "Paiement", None),
        ("z.CSV", 2, "Refund", "12 34"),
    ]
    [(_, _, detail)] = loader.problems()
    assert "more cells than the header" in detail and "Ann" not in detail


def test_another_export_is_refused_with_the_name_of_the_right_one(tmp_path):
    write(tmp_path, "Invoice,Amount\n1,5\n")
    with pytest.raises(LoadError, match=r"no column 'Type'\. Take the statement\."):
        downloads(tmp_path).load()
