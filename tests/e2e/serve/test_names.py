"""An owner picks which tables and columns are read, from the names that the source really has. Checked by loads."""

import io
from datetime import date

import lxml.html
import pytest
from support.backups import shop_backup
from support.samples import write_workbook

from loaders.errors import SettingError
from starloom.setup.add import add_source
from starloom.workspace.folder import Workspace

WORKING_FILE = ".starloom/warehouse.duckdb"
COSTS = "SKU,Purchase price,In stock,From date,Password\nA,2.50,40,2025-03-01,x\n"


def upload(forms, name, content, /, **fields):
    token = forms.post("/uploads", params={"name": name}, content=content).text
    return forms.post("/drafts", data={"purpose": "add", "token": token} | fields).raise_for_status()


def edit(forms, source):
    return forms.post("/drafts", data={"purpose": "edit", "source": source}).raise_for_status()


def form_of(page, button):
    return next(iter(lxml.html.fromstring(page.text).xpath("//form[.//button = $text]", text=button)), None)


def press(forms, page, button, fields=None):
    """Sends a form as a browser would, with those fields changed."""
    form = form_of(page, button)
    return forms.post(form.action, data=dict(form.form_values()) | {"save": "on"} | (fields or {}))


def pick(forms, page, fields):
    return press(forms, page, "Preview with these", fields)


def test_costs_under_other_titles_are_asked_for_and_a_wrong_answer_is_put_right(forms, ws):
    def loaded():
        ws.load()
        return ws.rows("select model, cost, valid_from from raw.product_costs__costs", WORKING_FILE)

    page = upload(forms, "costs.csv", COSTS, source="product_costs")
    offered = form_of(page, "Preview with these").inputs["costs.cost"].value_options
    assert offered == ["cost", "SKU", "Purchase price", "In stock", "From date"]
    assert "two columns" in pick(forms, page, {"costs.model": "SKU", "costs.cost": "SKU"}).text
    assert "never is" in pick(forms, page, {"costs.model": "Password"}).text
    assert "cannot do without" in pick(forms, page, {"costs.cost": ""}).text
    page = pick(forms, page, {"costs.model": "SKU", "costs.cost": "In stock", "costs.valid_from": "From date"})
    press(forms, page, "Add", {"cost_currency": "ron"})
    assert loaded() == [("A", 40, date(2025, 3, 1))]
    assert "Cost is read from “In stock”" in forms.get("/sources/product_costs").text

    page = pick(forms, edit(forms, "product_costs"), {"costs.cost": "Purchase price", "costs.valid_from": ""})
    assert ">2.50<" in page.text and loaded() == [("A", 40, date(2025, 3, 1))], "a preview saves nothing"
    press(forms, page, "Use it from now on")
    assert loaded() == [("A", 2.5, None)] and Workspace(ws.folder).config.sources.product_costs.currency == "RON"


def test_a_title_that_could_be_an_empty_column_is_asked_about_before_anything_is_added(forms, ws):
    ws.write("costs.csv", costs := "model,cost,From date\nA,2.50,2025-03-01\n")
    notes = add_source(Workspace(ws.folder), "product_costs", "costs.csv", [], write=False).notes
    assert "'From date', and these columns stay empty: valid_from" in str(notes[-1])
    page = upload(forms, "costs.csv", costs, source="product_costs")
    assert form_of(page, "Add") is None and "was added" not in forms.post(page.url, data={"save": "on"}).text
    assert "was added" in press(forms, pick(forms, page, {}), "Add").text
    assert not Workspace(ws.folder).config.sources.product_costs.tables


def test_a_database_does_without_a_table_and_gains_a_column_but_no_secret(forms, ws, mariadb, monkeypatch):
    tables = (
        f"create table {name} (id int primary key, note text); insert into {name} values (1, 'a');" for name in "ab"
    )
    stock = mariadb.database("".join(tables))
    monkeypatch.setenv("STOCK_URL", stock.url())
    add_source(Workspace(ws.folder), "stock", "${STOCK_URL}", [])
    ws.load()
    stock.sql("rename table b to gone; alter table a drop note, add size int default 7, add password text")
    page = edit(forms, "stock")
    assert "a+size" in page.text and "password" not in page.text
    assert "never is" in pick(forms, page, {"a+password": "on"}).text
    secret = {"table": "a", "change": "add_column", "title": "password", "value": "varchar"}
    assert forms.post("/sources/stock/description", data=secret).status_code == 409
    press(forms, pick(forms, page, {"b": "", "a.note": "", "a+size": "on"}), "Use it from now on")
    assert [table.table for table in ws.load().tables] == ["a"]
    assert ws.rows("select id, note, size from raw.stock__a", WORKING_FILE) == [(1, None, 7)]
    assert not ws.rows("from raw._tables where table_name = 'stock__b'", WORKING_FILE)

    press(forms, pick(forms, edit(forms, "stock"), {"b": "gone"}), "Use it from now on")
    assert [table.table for table in ws.load().tables] == ["a", "b"]


def test_a_workbook_that_has_lost_a_sheet_and_a_column_keeps_the_rest_and_its_name(forms, ws):
    def workbook(*rows, **sheets):
        write_workbook(content := io.BytesIO(), *rows, **sheets)
        return content.getvalue()

    whole = workbook(["Item", "Amount", "Note"], ["tea", 1.5, "hot"], Rent=[["Month", "Due"], ["May", 9.5]])
    assert (
        "Звіт was added"
        in press(forms, upload(forms, "a.xlsx", whole, name="Звіт"), "Add", {"tables": ["Sheet", "Rent"]}).text
    )
    first = ws.load().tables[0].table
    page = upload(forms, "b.xlsx", workbook(["Item", "Amount"], ["ink", 7.5]), purpose="replace", source="zvit")
    press(forms, pick(forms, page, {"rent": "", f"{first}.note": ""}), "Use it from now on")
    for content in (None, whole):
        if content:
            press(forms, upload(forms, "a.xlsx", whole, purpose="replace", source="zvit"), "Use it from now on")
        assert len(ws.load().tables) == 1 and not ws.rows("from raw._problems", WORKING_FILE)
        assert ws.rows(f"select item, note from raw.zvit__{first}", WORKING_FILE) == [
            ("tea" if content else "ink", None)
        ]


@pytest.mark.parametrize(
    "entry", [{"skip": True}, {"columns": {"salary": ""}}, {"columns": {"bonus": ""}, "filter": {"bonus": [1]}}]
)
def test_what_the_models_need_cannot_be_skipped(ws, entry):
    ws.configure(sources={"payroll": {"path": "pay.csv", "tables": {"employees": entry}}})
    with pytest.raises(SettingError, match="cannot be skipped"):
        ws.load()


def test_the_first_shop_offers_its_currency(forms, ws):
    backup = shop_backup(dict.fromkeys([1, 2, 3], "2024-01-05")).replace(b"'EUR'", b"'RON'").replace(b"RON", b"USD", 1)
    press(forms, upload(forms, "shop.sql", backup, source="opencart"), "Add")
    assert Workspace(ws.folder).config.currency == "RON"
    page = upload(forms, "shop.sql", shop_backup({9: "2023-01-05"}), another="opencart", name="DE")
    assert "Report all figures in EUR" in page.text
    press(forms, page, "Add")
    assert Workspace(ws.folder).config.currency == "RON"


def test_other_tables_go_by_the_names_crm_and_sales(forms, ws):
    ws.write("sales.csv", items := "Item,Amount\ntea,1.50\n")
    add_source(Workspace(ws.folder), "sales", "sales.csv", [])
    overview = press(forms, upload(forms, "a.csv", items, name="CRM"), "Add").text
    assert "CRM was added" in overview and ">Sales<" in overview and "Car sales" not in overview
