"""Accidents that would lose data, double it or leak it."""

import shutil
import subprocess

import pytest
from support.loader import Loader, table
from support.samples import RETAIL
from support.workspace import Driver

from loaders.errors import LoadError, SettingError
from loaders.globs import matching
from starloom.common.errors import RunError
from starloom.outputs.paths import check_page_path
from starloom.setup.add import add_source
from starloom.workspace.folder import Workspace

PAYROLL = "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n"


@pytest.mark.parametrize("may_empty", [False, True])
def test_a_small_file_is_not_emptied_in_silence(tmp_path, may_empty):
    (tmp_path / "t.csv").write_text("id,n\n1,5\n")
    loader = Loader(tmp_path, table("id bigint, n bigint", may_empty=may_empty), path="t.csv")
    loader.load()
    (tmp_path / "t.csv").write_text("id,n\n")
    if not may_empty:
        with pytest.raises(LoadError, match=r"from 1 row to 0.*--allow-mass-delete"):
            loader.load()
        assert loader.rows() == [(1, 5)]
    assert loader.load(allow_mass_delete=not may_empty).succeeded == 0


def test_another_database_behind_the_url_is_held_back_and_a_move_goes_through(ws, mariadb, retail):
    ws.load()
    moved, staging = mariadb.database(RETAIL), mariadb.database(RETAIL + "update ORDERS set RetailerName = 'Test'")
    ws.configure(sources={"retail": {"url": moved.url()}})
    assert ws.load().changed == 0
    ws.configure(sources={"retail": {"url": staging.url()}})
    for _ in range(2):
        with pytest.raises(LoadError, match=r"another database.* 2 of the 2 rows of retail\.orders"):
            ws.load()
    assert ws.runner(allow_mass_delete=True).load().changed == 2
    staging.sql("update ORDERS set RetailerName = 'Real'")
    assert ws.load().changed == 2


@pytest.mark.parametrize(
    "path",
    [
        *("in/all.csv", "in/a/b/all.csv", "data/shop.db", "warehouse.duckdb", ".starloom/hash.key", "starloom.yml"),
        *("models/../profiles.yml", "seeds/mine.csv", "out.csv"),
    ],
)
def test_no_output_takes_the_place_of_a_file_in_use(ws, path, monkeypatch):
    monkeypatch.setenv("FOLDER", "in")
    sources = {"payroll": {"path": "${FOLDER}/**/*.csv"}, "opencart": {"url": "sqlite:///data/shop.db"}}
    ws.configure(sources=sources, exports=[{"model": "dim_employees", "path": "out.csv"}])
    check_page_path(Workspace(ws.folder), "in/report.html")
    with pytest.raises(SettingError, match="--output"):
        check_page_path(Workspace(ws.folder), path)


@pytest.mark.parametrize(("folder", "path"), [("firm", "in/all.CSV"), ("firm [2025]", "in/all.csv")])
def test_no_output_is_put_where_a_glob_would_read_it(tmp_path, folder, path):
    (ws := Driver(tmp_path / folder)).configure(sources={"payroll": {"path": "in/*.csv"}})
    with pytest.raises(SettingError, match="--output"):
        check_page_path(Workspace(ws.folder), path)
    ws.write(path, PAYROLL)
    assert matching(ws.folder, "in/*.csv") == [path]


def test_no_glob_reads_the_seeds_that_starloom_puts_in_a_workspace(ws):
    ws.write("in/pay.csv", PAYROLL)
    ws.configure(sources={"payroll": {"path": "**/*.csv"}})
    assert ws.load().total("succeeded") == 1 and list(ws.folder.glob("dbt_packages/starloom/seeds/**/*.csv"))


def test_exports_stay_out_of_git_and_a_lost_private_folder_doubles_none(ws):
    ws.write("pay.csv", PAYROLL)
    ws.write(".gitignore", "/.starloom/")
    exports = [{"model": "dim_employees", "path": "out/pay [new].csv", "append": True}]
    ws.configure(sources={"payroll": {"path": "pay.csv"}}, exports=exports)
    ws.write(".env", "SECRET=1")
    ws.run()
    exported = (ws.folder / "out/pay [new].csv").read_bytes()
    added = subprocess.check_output("git init -q && git add --dry-run .", shell=True, cwd=ws.folder, text=True)
    assert "starloom.yml" in added and "out/" not in added and ".starloom" not in added and ".env" not in added
    assert "Choose another" in ws.call("report", "-o", "warehouse.duckdb", expect=2)

    shutil.rmtree(ws.folder / ".starloom")
    with pytest.raises(RunError, match="no record of which"):
        ws.run()
    assert (ws.folder / "out/pay [new].csv").read_bytes() == exported


def test_add_copies_no_secret_of_a_shop_or_of_a_table_of_settings(ws, mariadb):
    def add(*tables):
        added = add_source(Workspace(ws.folder), "second", shop.url(), list(tables), write=False)
        return {each.table.name: [column.name for column in each.table.columns] for each in added.previews}

    shop = mariadb.database().fill("shop.db", 5)
    shop.sql(
        "create table oc_customer (customer_id int primary key, firstname text, email text, ip text, code text,"
        " newsletter int);"
        "create table wp_options (option_id int primary key, option_name text, option_value text);"
        "create table pairs (name text, value text); insert into pairs values ('stripe.secret_key', 'sk_live');"
        "create table sizes (name text, value text); insert into sizes values ('width', '3')"
    )
    ws.configure(sources={})
    for tables in (("oc_setting",), ("oc_customer", "OC_ORDER")):
        with pytest.raises(SettingError, match="is an OpenCart shop"):
            add(*tables)
    assert add("oc_customer", "wp_options", "pairs", "sizes") == {
        "oc_customer": ["customer_id", "newsletter"],
        "wp_options": ["option_id", "option_name"],
        "pairs": ["name"],
        "sizes": ["name", "value"],
    }
