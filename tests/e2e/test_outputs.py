import csv
import json
from decimal import Decimal

import pyarrow.parquet
import pytest
from openpyxl import load_workbook

from loaders.errors import SettingError
from starloom.outputs.exports.appending import Appender
from starloom.warehouse.migrations import migrate
from starloom.warehouse.working_file import open_working_file

NAMES = ["=1+1", "+SUM(A1)", "@x", "-2+3", "Zoë", "007"]


def test_exports_keep_text_as_text_and_numbers_as_numbers(ws):
    rows = "".join(f"{number},{name},x,-10.5,\n" for number, name in enumerate(NAMES))
    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n" + rows)
    exports = [{"model": "dim_employees", "path": f"out/pay.{suffix}"} for suffix in ("csv", "xlsx", "parquet")]
    ws.configure(sources={"payroll": {"path": "pay.csv"}}, exports=exports)
    assert len(ws.run().exports) == 3

    as_csv = list(csv.DictReader((ws.folder / "out/pay.csv").read_text("utf-8-sig").splitlines()))
    assert [row["first_name"] for row in as_csv] == ["'=1+1", "'+SUM(A1)", "'@x", "'-2+3", "Zoë", "007"]
    assert {row["salary"] for row in as_csv} == {"-10.5000"}
    cells = list(load_workbook(ws.folder / "out/pay.xlsx").active.iter_rows(min_row=2))
    assert [(row[1].value, row[1].data_type, row[3].value) for row in cells] == [(name, "s", -10.5) for name in NAMES]
    parquet = pyarrow.parquet.read_table(ws.folder / "out/pay.parquet").to_pydict()
    assert (parquet["first_name"], parquet["salary"][0]) == (NAMES, Decimal("-10.5"))

    (ws.folder / "out/pay.xlsx").unlink()
    assert ws.run().exports == ["out/pay.xlsx"]
    with (ws.folder / "out/pay.csv").open() as being_read:
        ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n1,A,B,1,\n")
        ws.run()
        assert len(being_read.readlines()) == 7
    assert len((ws.folder / "out/pay.csv").read_text().splitlines()) == 2

    query = "select 12345678901234567.8901 as n, '[bold]\x1b[2J' as t, date '2024-01-02' as d, null as x"
    assert json.loads(ws.call("query", query, "--format", "json"), parse_float=Decimal) == [
        {"n": Decimal("12345678901234567.8901"), "t": "[bold]\x1b[2J", "d": "2024-01-02", "x": None}
    ]
    assert "[bold]\ufffd[2J" in ws.call("query", query)
    assert "read-only" in ws.call("query", "delete from dim_employees", expect=1)


def test_an_appending_export_with_a_key_of_format_2_repeats_no_row(ws):
    ws.configure(exports=[{"model": "own", "path": "out.csv", "append": True}])
    runner, path = ws.runner(), ws.folder / "out.csv"
    runner.workspace.make_private_folder()
    rows = """select range as id, [range] as "it's] [odd" {} from range({})"""
    with open_working_file(runner.workspace) as store:
        appender = Appender(store, runner.workspace.config.exports[0], path, runner.workspace)
        appender.append(store.db.cursor().sql(rows.format("", 2)), [], [])
        as_format_2_stored_it = json.dumps("""['id', "it's] [odd"] ['BIGINT', 'BIGINT[]']""")
        store.db.execute(
            "update raw._state set name = replace(name, 'append key of', 'appended by'), content = ?"
            " where name like 'append key of %'",
            [as_format_2_stored_it],
        )
        migrate(runner.warehouse, store)
        # Without a key, rows are known by the columns that the export began with, and not by a later one.
        appender.append(store.db.cursor().sql(rows.format(", 1 as later", 3)), [], [])
        assert store.db.execute("from raw._state where name like 'appended by %'").fetchall() == []
    assert path.read_text("utf-8-sig").splitlines() == ["id,it's] [odd", "0,[0]", "1,[1]", "2,[2]"]


@pytest.mark.parametrize("key", [["id"], []], ids=["by its key", "by its values"])
def test_an_appending_export_that_began_before_the_column_shop_repeats_and_loses_no_row(ws, key):
    def append(rows, columns="id, shop"):
        query = f"select {columns} from (values {rows}) as rows (id, shop)"
        appender.append(store.db.cursor().sql(query), ["shop", *key] if key and "shop" in columns else key, notes)
        return path.read_text("utf-8-sig").split()

    exports = [{"model": "own", "path": "out.csv", "append": True}]
    ws.configure(sources={"uk": {"kind": "opencart", "path": "uk.sql"}}, exports=exports)
    workspace, path, notes = ws.runner().workspace, ws.folder / "out.csv", []
    workspace.make_private_folder()
    with open_working_file(workspace) as store:
        appender = Appender(store, workspace.config.exports[0], path, workspace)
        assert append("(1, 'opencart'), (2, 'opencart')", "id") == ["id", "1", "2"]
        rows = "(1, 'opencart'), (2, 'opencart'), (3, 'opencart'), (1, 'uk')"
        assert append(rows) == append(rows) == ["id", "1", "2", "1", "3"]
        assert {note.code for note in notes} == {"appended_file_lacks_column"}
        path.unlink()
        assert append(f"{rows}, (2, 'uk')") == ["id,shop", "2,uk"]


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ({"model": "dim_employee", "path": "a.csv"}, "Did you mean"),
        ({"model": "dim_employees", "path": "in/a.csv"}, "a file of the source"),
    ],
)
def test_a_faulty_export_is_refused_before_the_run(ws, export, cause):
    ws.configure(sources={"payroll": {"path": "in/*.csv"}}, exports=[export])
    with pytest.raises(SettingError, match=cause):
        ws.run()
