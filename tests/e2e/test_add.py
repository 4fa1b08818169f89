import os
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal

import psycopg
import pytest
import yaml
from support.mariadb import PASSWORD
from support.postgres import running_postgres
from support.samples import RETAIL, write_workbook
from support.workspace import BIN

from loaders.errors import LoadError, SettingError
from starloom.common.errors import SourcesError
from starloom.setup.add import add_source, without_password
from starloom.workspace.folder import Workspace

WORKING = ".starloom/warehouse.duckdb"


def add(ws, *arguments):
    if not (ws.folder / "starloom.yml").exists():
        ws.configure()
    name, where, *tables = arguments
    return add_source(Workspace(ws.folder), name, where, tables)


def test_a_table_with_awkward_names_and_secrets(ws, mariadb):
    jinja = "{{ 1 / 0 }}{% endraw %}"
    source = mariadb.database(
        f"create table `Order Items` (`Nº` int primary key, `select` text, `Größe (cm)` decimal(5,1), `{jinja}` text,"
        "  `no` varchar(3), PasswordHash text, api_key text);"
        "insert into `Order Items` values (1, 'a', 1.5, 'b', '007', 'hunter2', 'hunter2');"
        "create table log (line text); insert into log values ('x'), ('x')"
    )
    ws.call("init")
    comments = [line.partition("#")[2] for line in (ws.folder / "starloom.yml").read_text().splitlines()]
    said = ws.call("add", "stock", source.url(), "order items")
    assert "Left out of Order Items, as they look like secrets: PasswordHash, api_key" in said
    assert "007" in said and "put STOCK_PASSWORD=" in said and "hunter2" not in said
    config = (ws.folder / "starloom.yml").read_text()
    assert all(comment in config for comment in comments) and "${STOCK_PASSWORD}" in config and "s3cr" not in config

    ws.env["STOCK_PASSWORD"] = PASSWORD
    ws.call("add", "stock", f"mysql://reader:${{STOCK_PASSWORD}}@127.0.0.1:{source.port}/{source.name}", "log")
    ws.call("run")
    assert ws.rows('select "no", no_2, "select", grosse_cm, #4 from staging.stg_stock__order_items') == [
        (1, "007", "a", Decimal("1.5"), "b")
    ]
    assert ws.rows("select line from staging.stg_stock__log") == [("x",)] * 2


def test_postgresql(ws, monkeypatch):
    with running_postgres() as url, psycopg.connect(url, autocommit=True) as db:
        db.execute(
            'create table "Visits" (id bigint primary key, fee numeric, exact numeric(20,15), seen timestamptz,'
            " paid boolean, notes jsonb, who uuid, updated_at timestamp);"
            'insert into "Visits" values (1, 0.10, 0.123456789012345, \'2024-06-01 12:00+02\', true, \'{"a": "é"}\','
            " '00000000-0000-0000-0000-000000000001', '2024-06-01'), (2, 'NaN', null, null, null, null, null, null)"
        )
        monkeypatch.setenv("CLINIC_URL", url)
        add(ws, "clinic", "${CLINIC_URL}")
        assert "${CLINIC_URL}" in (ws.folder / "starloom.yml").read_text()
        assert [table.failed for table in ws.load().tables] == [1]
        assert ws.rows("select * exclude (who, updated_at) from raw.clinic__visits", WORKING) == [
            (1, Decimal("0.1"), Decimal("0.123456789012345"), datetime(2024, 6, 1, 10), True, '{"a": "é"}')
        ]
        db.execute('update "Visits" set fee = 2 where id = 2; delete from "Visits" where id = 1')
        assert [(table.inserted, table.deleted, table.failed) for table in ws.load().tables] == [(1, 1, 0)]

        ws.configure(sources={"clinic": {"url": url, "changes": "watermark"}})
        db.execute("update \"Visits\" set updated_at = '2024-07-01'")
        ws.load()
        db.execute('update "Visits" set fee = 3')
        assert [(table.method, table.updated) for table in ws.load().tables] == [("watermark", 1)]


def test_the_types_and_key_of_files_are_found_from_all_their_cells(ws):
    header = "Shop No;Zip;Ref;Price;Qty;Sold;At;Note"
    ws.write("in/a.csv", f"Sales\n\n{header}\n1.0;1000;12;1.200,50;1;25/03/2024;2024-03-25 10:30;x\n2;2000;13;5;2;;;\n")
    ws.write("in/b.csv", f"{header}\n3;3000;007;0,5;3;13/04/2024;;\n4;4000;14;7;tbd;;;\n")
    [preview] = add(ws, "shop_floor", "in/*.csv").previews
    assert preview.table.key == ("shop_no",)
    assert [column.type.kind for column in preview.table.columns] == [
        *("integer", "text", "text", "decimal", "integer", "date", "timestamp", "text")
    ]
    assert [table.failed for table in ws.load().tables] == [1]
    assert ws.rows("select ref, price, sold from raw.shop_floor__shop_floor order by shop_no", WORKING) == [
        ("12", Decimal("1200.5"), date(2024, 3, 25)),
        ("13", 5, None),
        ("007", Decimal("0.5"), date(2024, 4, 13)),
    ]


def test_each_sheet_is_a_table_and_an_ambiguous_one_asks_for_its_setting(ws):
    write_workbook(
        ws.folder / "plan.xlsx", Budget=[("Month", "Amount"), ("03/04/2024", 5)], Staff=[("Name",), ("A",), ("A",)]
    )
    assert "date_format" in str(add(ws, "plan", "plan.xlsx").previews[0].notes[0])
    ws.configure(sources={"plan": {"path": "plan.xlsx", "date_format": "%d/%m/%Y"}})
    assert [(table.table, table.inserted) for table in ws.load().tables] == [("budget", 1), ("staff", 2)]
    with pytest.raises(SettingError, match="already"):
        add(ws, "plan", "plan.xlsx")


def test_a_source_of_ours_needs_only_its_address(ws):
    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n1,A,B,1,\n")
    assert add(ws, "payroll", "pay.csv").written == ["starloom.yml"]
    with pytest.raises(SettingError, match="lower case"):
        add(ws, "../up", "pay.csv")


def test_a_million_rows_load_in_under_a_gigabyte(ws):
    ws.write("big.csv", "id,name,day,amount\n1,a,25/03/2024,1.25\n")
    add(ws, "big", "big.csv")
    with (ws.folder / "big.csv").open("a") as file:
        file.writelines(f"{n},Customer number {n},{n % 28 + 1}/03/2024,{n}.25\n" for n in range(2, 1_000_001))
    # From a small process, since a child's peak starts at what its parent held.
    measure = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
    said = subprocess.check_output([sys.executable, "-c", measure, BIN / "starloom", "load"], cwd=ws.folder, text=True)
    assert ws.rows("select count(*) from raw.big__big", WORKING) == [(1_000_000,)]
    assert int(said.split()[-1]) * (1 if os.uname().sysname == "Darwin" else 1024) < 10**9


@pytest.mark.parametrize(
    ("content", "columns", "rows"),
    [
        (",In,Out\nNorth,1,2\nSouth,3,4\n", "column_1 varchar, in decimal(26,6), out decimal(26,6)", 2),
        ("name,amount\nA,5\nB, C,6\nD,7\nE,8\n", "name varchar, amount decimal(26,6)", 3),
        ("name,town\n\nA,X\nB,Y\n", "name varchar, town varchar", 2),
        ("Report:,Sales\nPeriod:,March\nname,amount\nA,10\n", "name varchar, amount decimal(26,6)", 1),
        (
            "Sales, March\n\nname,2023\nA,10\nB,20\nTotal,30\nPrinted today\n",
            "name varchar, column_2023 decimal(26,6)",
            2,
        ),
        ("host,lot,dose\n192.168.100.200,12E3,1.5E-08\n", "host varchar, lot varchar, dose decimal(29,9)", 1),
    ],
)
def test_the_header_and_types_of_an_unknown_file(ws, content, columns, rows):
    ws.write("a.csv", content)
    [preview] = add(ws, "mine", "a.csv").previews
    assert ", ".join(f"{column.name} {column.type.sql}" for column in preview.table.columns) == columns
    assert ws.load().tables[0].inserted == rows


def test_a_later_files_column_a_time_of_day_and_comments_above_the_document(ws):
    ws.write("starloom.yml", "# Ours\n---\n# None yet\n")
    write_workbook(ws.folder / "1.xlsx", ("Name", "Starts"), ("A", time(10, 30)))
    write_workbook(ws.folder / "2.xlsx", ("Name", "Starts", "Discount"), ("B", time(11), 5))
    add(ws, "shifts", "*.xlsx")
    ws.load()
    assert ws.rows("select name, starts, discount from raw.shifts__shifts order by 1", WORKING) == [
        ("A", "10:30:00", None),
        ("B", "11:00:00", 5),
    ]
    assert (ws.folder / "starloom.yml").read_text().startswith("# Ours\n---\n# None yet\n")


@pytest.mark.parametrize("url", ["mysql://u@corp:hunter2@h/db", "postgresql://h/db?sslpassword=hunter2&a=b"])
def test_no_form_of_a_password_is_stored(url):
    assert without_password("db", url) == (url.replace("hunter2", "${DB_PASSWORD}"), "DB_PASSWORD")


@pytest.mark.parametrize(
    ("file", "first", "is_key"),
    [
        ("a", "ID", True),
        ("customers", "CustomerID", True),
        ("deliveries", "Delivery No", True),
        ("payments", "Customer ID", False),
    ],
)
def test_the_first_column_is_a_key_only_if_it_names_the_row(ws, file, first, is_key):
    ws.write(f"{file}.csv", f"{first},Amount\n1,10\n2,20\n")
    assert bool(add(ws, "mine", f"{file}.csv").previews[0].table.key) == is_key
    ws.write(f"{file}.csv", f"{first},Amount\n1,10\n2,20\n3,10.50\n")
    assert ws.load().tables[0].inserted == 3


def test_a_sheet_that_goes_is_never_replaced_by_another(ws):
    harbour, station = [("What", "Amount"), ("Bread", 1)], [("What", "Amount"), ("Cake", 2)]
    write_workbook(ws.folder / "t.xlsx", harbour=harbour, Station=station)
    add(ws, "till", "t.xlsx")
    write_workbook(ws.folder / "t.xlsx", Station=station)
    with pytest.raises(LoadError, match=r"no sheet 'harbour'.* sources\.till\.tables\.harbour\.from"):
        ws.load()
    write_workbook(ws.folder / "t.xlsx", Closed=harbour, Station=station)
    ws.configure(sources={"till": {"path": "t.xlsx", "sheet": "Closed"}})
    with pytest.raises(SourcesError, match="the same rows"):
        ws.load()
    ws.configure(sources={"till": {"path": "t.xlsx", "tables": {"harbour": {"from": "Closed"}}}})
    ws.load()
    assert ws.rows("select h.what, s.what from raw.till__harbour h, raw.till__station s", WORKING) == [
        ("Bread", "Cake")
    ]


def test_a_column_that_no_file_of_a_glob_has_any_more(ws):
    ws.write("1.csv", "Name,Amount\nA,1\n")
    ws.write("2.csv", "Name,Amount,Discount\nB,2,5\n")
    add(ws, "mine", "*.csv")
    ws.load()
    ws.write("2.csv", "Name,Amount,Rebate\nB,2,5\n")
    with pytest.raises(LoadError, match="no longer has the column 'Discount'"):
        ws.load()


@pytest.mark.parametrize("name", ["payroll", "bank"])
def test_other_data_under_a_name_of_ours(ws, name):
    ws.write("a.csv", "Name,Amount\nA,1\n")
    with pytest.raises(LoadError, match=f"another name, such as our_{name}"):
        add(ws, name, "a.csv")


def problems(ws):
    ws.load()
    return ws.rows("select reason, detail from raw._problems order by all", WORKING)


def edit_table(ws, source, change):
    path = ws.folder / f"models/staging/{source}/_{source}__sources.yml"
    described = yaml.safe_load(path.read_text())
    change(described["sources"][0]["tables"][0])
    path.write_text(yaml.safe_dump(described))


def test_add_says_what_it_leaves_out_and_the_advice_of_each_problem_ends_it(ws):
    rows = "Item,Price,Password,Note\nDesk,80.50,hunter2,\nLamp,20.50,hunter2,\nInk,1.00,,\nPen,tbd,,\nTotal,102.00,,\n"
    ws.write("a.csv", f"Prices\n\n{rows}\nPrinted 30/01/2026\n")
    ws.configure()
    said = ws.call("add", "mine", "a.csv")
    for told in ("row 1 (title)", "row 7 (unreadable value)", "row 8 (total)", "row 10 (footer)", "secrets: Password"):
        assert told in said

    ws.write(
        "a.csv", "Item,Price,Password,Note,Net Rebate,Pin\nDesk,80.50,hunter2,1.50,5.00,9876\n\nPrinted 1/2/2026\n"
    )
    found = problems(ws)
    assert [reason for reason, _ in found] == ["column is text", "footer", "new column", "new column"]
    assert "hunter2" not in said + str(found) and "9876" not in str(found)

    def follow_the_advice(table):
        table["columns"][2]["data_type"] = re.search('data_type "(.*?)"', found[0][1])[1]
        table["columns"].append(yaml.safe_load(re.search(r"add (\{.*\}) to the columns", found[2][1])[1]))
        for _, detail in (found[1], found[3]):
            for kind, names in yaml.safe_load(re.search(r"leave_out: (\{.*\})", detail)[1]).items():
                table["config"]["meta"]["leave_out"].setdefault(kind, []).extend(names)

    edit_table(ws, "mine", follow_the_advice)
    assert problems(ws) == []
    assert ws.rows("select note, net_rebate from raw.mine__a", WORKING) == [(Decimal("1.5"), 5)]


def test_a_new_sheet_or_table_is_a_problem_until_add_takes_it(ws):
    prices, scratch = [("Item", "Price"), ("Desk", 80.5)], [("A", "B"), ("x", 1)]
    write_workbook(ws.folder / "a.xlsx", Prices=prices, Scratch=scratch)
    add(ws, "mine", "a.xlsx", "Prices")
    assert problems(ws) == []
    below = [(), ("Staff", "Salary"), ("Ann", 3000)]
    write_workbook(ws.folder / "a.xlsx", Prices=prices + below, Scratch=scratch, Stock=[("Item", "Qty"), ("Desk", 2)])
    assert [reason for reason, _ in problems(ws)] == ["rows not loaded", "sheet not loaded"]
    assert [(each.table.name, each.notes) for each in add(ws, "mine", "a.xlsx").previews] == [
        ("staff", []),
        ("stock", []),
    ]
    assert problems(ws) == []
    assert ws.rows("select price, salary, qty from raw.mine__prices, raw.mine__staff, raw.mine__stock", WORKING) == [
        (Decimal("80.5"), 3000, 2)
    ]


def test_what_add_finds_out_about_a_sheet_is_in_the_yaml_that_it_writes(ws):
    budget = "Budget {{ 1 }}\nLine,Share,Jan 2026\nShop,5%,€100\n\nActual\nLine,Share,Jan 2026\nShop,6%,€90\nUS,1%,$7\n"
    ws.write("a.csv", budget)
    tables = [each.table for each in add(ws, "mine", "a.csv").previews]
    described = Workspace(ws.folder).catalog["mine"].tables
    assert [table.title for table in described] == ["Budget {{ 1 }}", "Actual"]
    assert [replace(column, is_secret=None) for column in tables[1].columns] == list(described[1].columns)
    assert "{{ 1" not in (ws.folder / "models/staging/mine/_mine__sources.yml").read_text()


def test_no_load_imports_pandas(ws, mariadb):
    ws.write("a.csv", "Item,Jan 2026\nDesk,€1.50\nLamp,2\nTotal,3.50\n")
    write_workbook(ws.folder / "a.xlsx", ("Item", "Price"), ("Desk", 1.5))
    shop = mariadb.database(RETAIL)
    ws.configure(sources={"retail": {"url": shop.url()}, "rates": {}})
    add(ws, "text", "a.csv")
    add(ws, "book", "a.xlsx")
    ws.env["PYTHONPROFILEIMPORTTIME"] = "1"
    imports_pandas = re.compile(r"\| +pandas\.core")
    assert not imports_pandas.search(ws.call("load"))
    shop.sql("update SKU set Product = 'Jug'")
    assert not imports_pandas.search(ws.call("load"))
    ws.write("a.xlsx", "<table><tr><td>Item<td>Price<tr><td>Desk<td>2</table>")
    assert not imports_pandas.search(ws.call("load"))
