"""Each message that asks for a key or a flag has a control instead, and pressing it ends the problem."""

import io
import re
from contextlib import suppress

import lxml.html
import pytest
from support.mariadb import running_mariadb
from support.samples import RETAIL, write_workbook

from loaders.errors import LoadError
from loaders.messages import Message, catalogue
from starloom.outputs.owner import for_an_owner, worded
from starloom.server.console.responses import environment, remedies_of
from starloom.setup.add import add_source
from starloom.warehouse.problems import Problem
from starloom.workspace.folder import Workspace

FOR_ENGINEERS = re.compile(r"\.yml|YAML|--[a-z]|`|sources\.|decimal\(|\bmeta\b|\w: (true|false)|changes:|[0-9a-f]{16}")
ITEMS = "Item,Amount\nrent,100.50\ntea,2.25\nink,7.00\n"


def workbook(*rows, **more_sheets):
    write_workbook(content := io.BytesIO(), *rows, **more_sheets)
    return content.getvalue()


def problems_after_a_load(ws, forms):
    """Loads as the console's newest run would, and gives the problems as an owner reads them."""
    asked = [queued.command for queued in forms.service.queue.waiting][-1:]
    flags = {flag: getattr(item, flag) for item in asked for flag in ("allow_mass_delete", "full_refresh")}
    with suppress(LoadError):
        ws.runner(**flags).load()
    rows = ws.rows("select * from raw._problems", ".starloom/warehouse.duckdb")
    problems = [worded(Problem(*row)) for row in rows]
    assert not [each for each in problems if FOR_ENGINEERS.search(f"{each.record} {each.detail}")]
    return problems


def press(forms, problems, label, typed):
    controls = environment.get_template("console/remedies.html").module.controls
    html = "".join(
        controls(remedies_of(each.message), f"/sources/{each.source}", each.source, each.table) for each in problems
    )
    pressed = lxml.html.fromstring(f"<div>{html}</div>").xpath("//form[starts-with(button, $label)]", label=label)
    assert pressed, (label, problems)
    return forms.post(pressed[0].action, data=dict(pressed[0].form_values()) | typed).raise_for_status()


@pytest.mark.parametrize(
    ("first", "then", "label", "typed", "column", "values"),
    [
        ("Day,N\n25/03/2024,1\n", "Day,N\n03/04/2024,1\n", "The month is first", {}, "day", ["2024-03-04"]),
        ("Item;Amount\na;1,50\n", "Item;Amount\na;1.234\n", "Decimals follow a comma", {}, "amount", ["1234.000000"]),
        (ITEMS, "Item,Amount\nCafé crème brûlée,1\n".encode("cp1252"), "It reads", {}, "item", ["Café crème brûlée"]),
        (
            ITEMS,
            "Item,Amount\nŁódź,1\n".encode("cp1250"),
            "Use this encoding",
            {"encoding": "cp1250"},
            "item",
            ["Łódź"],
        ),
        (ITEMS, 'Item,Amount,"no: ""{{ x }}"\na,1,b\n', "Load this column", {}, "no_x", ["b"]),
        (ITEMS, "Item,Amount,{% if %}\na,1,b\n", "Leave it out", {}, "item", ["a"]),
        (ITEMS, ITEMS + "\nExported by the till\n", "Leave it out", {}, "item", ["ink", "rent", "tea"]),
        (ITEMS, ITEMS + "Total,5.00\n", "This table has no totals", {}, "item", ["Total", "ink", "rent", "tea"]),
        ("Item,Extra\na,\n", "Item,Extra\na,12.50\n", "Read it as amounts", {}, "extra", ["12.500000"]),
        ("Item,Extra\na,\n", "Item,Extra\na,12.50\n", "Keep it as text", {}, "extra", ["12.50"]),
        (ITEMS, "Item,Amount\na,5%\nb,0\n", "The column holds percentages", {}, "amount", ["0.000000", "0.050000"]),
        (ITEMS, "Item,Amount\na,€5.00\nb,£6.00\n", "Load each amount", {}, "amount_currency", ["EUR", "GBP"]),
        (ITEMS, "Item,Amount\n", "Accept the loss", {}, "item", []),
        (
            workbook(["Item", "Amount"], ["a", 1.5]),
            workbook(["Item", "Amount"], ["a", 1.5], Notes=[["Who", "What"], ["me", "tea"]]),
            "Leave it out",
            {},
            "item",
            ["a"],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_problem_of_a_file_is_mended(forms, ws, first, then, label, typed, column, values):
    ws.write("a.csv", first)
    add_source(Workspace(ws.folder), "mine", "a.csv", [])
    ws.load()
    ws.write("a.csv", then)
    press(forms, problems_after_a_load(ws, forms), label, typed)
    assert problems_after_a_load(ws, forms) == []
    landed = ws.rows(f"select cast({column} as varchar) from raw.mine__a order by 1", ".starloom/warehouse.duckdb")
    assert [value for (value,) in landed] == values


@pytest.mark.parametrize(("label", "rows"), [("Count them once", 4), ("Count them in each file", 7)])
def test_rows_that_two_files_have_are_counted_as_the_owner_says(forms, ws, label, rows):
    ws.write("files/a.csv", ITEMS)
    ws.write("files/b.csv", ITEMS + "pens,3.00\n")
    add_source(Workspace(ws.folder), "mine", "files/*.csv", [])
    press(forms, problems_after_a_load(ws, forms), label, {})
    assert problems_after_a_load(ws, forms) == []
    assert ws.rows("select count(*) from raw.mine__mine", ".starloom/warehouse.duckdb") == [(rows,)]


def test_a_column_that_is_gone_for_good_takes_no_rows_with_it_unasked(forms, ws):
    ws.write("a.csv", "Item,Amount,Note\n" + "".join(f"tea,{cups}.50,hot\n" for cups in range(100)))
    add_source(Workspace(ws.folder), "mine", "a.csv", [])
    forms.post(
        "/sources/mine/description", data={"table": "a", "change": "add_column", "title": "Size", "value": "varchar"}
    )
    ws.write("a.csv", "Item,Amount,Note,Size\n" + "".join(f"tea,{cups}.50,hot,big\n" for cups in range(100)))
    assert ws.load().total("succeeded") == 100
    ws.write("a.csv", "Item,Amount,Note\ntea,1.50,hot\n")
    for label in ("It is gone for good", "Accept the loss"):
        press(forms, problems_after_a_load(ws, forms), label, {})
    assert problems_after_a_load(ws, forms) == []


def test_a_server_with_no_binlog_and_a_renamed_table(forms, ws, tmp_path):
    (tmp_path / "mariadb").mkdir()
    with running_mariadb(tmp_path / "mariadb") as server:
        retail = server.database(RETAIL + "rename table SKU to products")
        ws.configure(sources={"retail": {"url": retail.url(), "changes": "binlog"}})
        problems = problems_after_a_load(ws, forms)
        forms.service.workspace = Workspace(ws.folder)
        assert "binary log is off" in (overview := forms.get("/").text) and "Following" not in overview
        press(forms, problems, "Compare the rows instead", {})
        draft = press(forms, problems_after_a_load(ws, forms), "Choose what to read", {})
        forms.post(f"{draft.url}/settings", data={"_names": "on", "sku": "products"})
        forms.post(draft.url, data={"save": "on"})
        assert problems_after_a_load(ws, forms) == []


@pytest.mark.parametrize(
    ("problem", "where", "record"),
    [
        (("opencart", "order_product", "7"), "Shop: order lines", "Order line 7"),
        (("bank", "statements", "0cc175b9c0f1b6a831c399e269772661"), "Bank: statements", ""),
        (("bank", "statements", "DE11 on 2025-06-02"), "Bank: statements", "Account DE11 on 2025-06-02"),
        (("bank", "statements", ".starloom/uploads/bank/june.940"), "Bank: statements", "june.940"),
        (("bank", "transactions", "5.00 EUR on 2025-06-02"), "Bank: transactions", "Payment of 5.00 EUR on 2025-06-02"),
        (("mine", "mine", ".starloom/uploads/mine/a.csv row 3"), "Mine", "a.csv row 3"),
    ],
)
def test_a_record_is_named_as_an_owner_would(problem, where, record):
    shown = worded(Problem(*problem, "unreadable value", "it is a zip file", None, None))
    assert (shown.where, shown.record, shown.detail) == (where, record, "It is a zip file")


def test_a_record_that_is_a_place_is_shown_as_it_is_whatever_its_file_is_called():
    facts = '{"place": "june statement 2", "text": "x"}'
    problem = Problem("bank", "statements", "june statement 2", "does not balance", "x", "earlier_text", facts)
    assert worded(problem).record == "june statement 2"


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (Message("source_left_stale", source="my_stock"), "My stock cannot be loaded, and keeps its last good rows"),
        (Message("loading", sources=["opencart", "crm"]), "Loading Shop, CRM"),
        (Message("loading_nothing"), "No source needs to be read"),
        (Message("rows_read", table="opencart.order_product", rows=1), "Shop: order lines: 1 row read"),
        (Message("earlier_text", text='sales: "1 rows" at 2024-02-30 10:00:00 UTC'), None),
    ],
)
def test_a_source_is_called_by_its_name_on_screen_and_other_text_is_left_alone(message, shown):
    assert for_an_owner(message) == (shown or message.facts["text"])


def test_every_remedy_of_the_catalogue_has_a_control():
    controls = environment.get_template("console/remedies.html").module.controls
    facts = {"type": "date", "table": "mine.a"}
    for kind in {kind for entry in catalogue().values() for kind in entry.remedy}:
        shown = controls([(kind, facts)], "/sources/mine", "mine") + controls([(kind, facts)], "/x", "opencart")
        assert "<button" in shown or "<a " in shown, kind


def test_a_cell_is_shown_as_it_was_typed_and_every_word_on_the_page_finds_its_problem(forms, ws):
    cell = "1 rows counted at 2024-02-30 10:00:00 UTC"
    ws.write("pay.csv", f"employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n2,C,D,{cell},\n3,E,F,,\n")
    ws.configure(sources={"payroll": {"path": "pay.csv"}, "retail": {"url": "${UNSET_URL}"}})
    with pytest.raises(LoadError):
        ws.run()
    forms.service.reload()
    for path in ("/", "/problems", "/problems.csv"):
        assert cell in forms.get(path).raise_for_status().text
    items = lxml.html.fromstring(forms.get("/problems").text).xpath("//main//li")
    assert len(items) == 3
    for item in items:
        words = " ".join(part.text_content() for part in item.xpath("strong | a | p"))
        assert ">1 problem<" in forms.get("/problems", params={"text": words[-200:].partition(" ")[2]}).text, words
