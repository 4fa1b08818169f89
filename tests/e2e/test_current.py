""" "Published" and "Nothing new" are true, whatever happens to the project, the published file or the targets."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
import yaml
from support.server import serving
from support.workspace import Driver

from loaders.errors import SettingError
from loaders.landing.step import Landing
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.run.verify import find_differences
from starloom.workspace.folder import Workspace

PAY = "select sum(total_salary) from marts.dim_employees"


def pay(ws, employees):
    rows = "".join(f"{number},A,B,1000,\n" for number in range(1, employees + 1))
    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n" + rows)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    ws = Driver(tmp_path_factory.mktemp("built"), sources={"payroll": {"path": "pay.csv"}})
    pay(ws, 20)
    ws.run()
    return ws


@pytest.fixture
def paid(ws, built):
    """A workspace that has published the pay of 20 employees."""
    return ws.copy_from(built)


@contextmanager
def client_that_writes(ws):
    """A client with warehouse.duckdb open for writing. Gives a function that has it run a statement."""
    script = """
import duckdb, os, sys
db = duckdb.connect('warehouse.duckdb')
for statement in sys.stdin:
    try:
        db.execute(statement)
    except duckdb.Error:
        pass
    print(flush=True)
os._exit(0)"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ws.folder, **pipes) as client:

        def execute(statement):
            print(statement, file=client.stdin, flush=True)
            client.stdout.readline()

        execute("select 1")
        yield execute


@pytest.mark.parametrize("own", [{"path": "mine.duckdb"}, {"schema": "main"}])
def test_a_duckdb_target_that_would_build_elsewhere_is_refused(ws, own):
    ws.configure(sources={})
    ws.load()
    profiles = yaml.safe_load((ws.folder / "profiles.yml").read_text())
    outputs = profiles["starloom"]["outputs"]
    outputs["mine"] = outputs["duckdb"] | own
    ws.write("profiles.yml", yaml.safe_dump(profiles))
    ws.configure(sources={}, target="mine")
    with pytest.raises(SettingError, match="a path or a schema of its own"):
        ws.run()


def test_the_dev_target_builds_from_the_last_load_and_touches_nothing(paid):
    def built_in_dev():
        before = (paid.folder / ".starloom/warehouse.duckdb").read_bytes()
        paid.call("build", "--target", "dev", "--select", "+dim_employees", program="dbt")
        assert (paid.folder / ".starloom/warehouse.duckdb").read_bytes() == before
        return paid.rows(PAY, ".starloom/dev.duckdb")

    assert built_in_dev() == [(20000,)]
    assert paid.run().status == "unchanged"
    pay(paid, 21)
    paid.load()
    assert (built_in_dev(), paid.rows(PAY)) == ([(21000,)], [(20000,)])


def test_dbt_deps_keeps_starloom_and_an_edit_to_a_local_package_is_built(paid):
    paid.write("vendor/tax/dbt_project.yml", "name: tax\nmacro-paths: [jinja]\n")
    paid.write("vendor/tax/jinja/rate.sql", "{% macro rate() %}20{% endmacro %}")
    paid.write("packages.yml", "# Ours\npackages:\n  - local: vendor/tax\n")
    paid.load()
    assert (paid.folder / "packages.yml").read_text().startswith("# Ours\n")
    paid.call("deps", program="dbt")
    assert (paid.folder / "dbt_packages/starloom/models/audit/problems.sql").exists()

    paid.write("models/vat.sql", "select distinct {{ tax.rate() }} as vat from {{ ref('dim_employees') }}")
    paid.run()
    paid.write("vendor/tax/jinja/rate.sql", "{% macro rate() %}23{% endmacro %}")
    paid.run()
    assert paid.rows("from marts.vat") == [(23,)]


def test_a_published_file_that_is_damaged_is_not_read_and_is_published_again(paid):
    file = paid.folder / "warehouse.duckdb"

    def edit():
        paid.tamper("delete from marts.dim_employees", "warehouse.duckdb")

    def cut_short():
        file.write_bytes(file.read_bytes()[:100_000])

    def overwrite_the_end():
        file.write_bytes(file.read_bytes()[:-100_000] + bytes([1]) * 100_000)

    for damage in (edit, cut_short, overwrite_the_end, file.unlink):
        damage()
        if damage in (edit, cut_short):
            assert "Another program has changed" in paid.call("query", PAY, expect=1)
            assert "Another program has changed" in json.loads(paid.call("status", "--json"))["damage"]
        assert (paid.run().status, paid.rows(PAY)) == ("published", [(20000,)])
        assert paid.run().status == "unchanged"


def test_a_client_that_has_the_file_open_for_writing_affects_no_other_reader(paid):
    with client_that_writes(paid) as execute:
        execute("delete from marts.dim_employees where employee_id = 1")
        assert "20000" in paid.call("query", PAY, "--format", "csv")
        assert "No problems" in paid.call("problems") and "payroll.employees" in paid.call("status")
        paid.call("report")
        assert "20,000" in (paid.folder / "report.html").read_text()
        with serving(paid) as console:
            assert "1,000.00" in console.get("/tables/marts.dim_employees").text

        for employees in (30, 31):
            pay(paid, employees)
            paid.run()
            for statement in ("checkpoint", "delete from marts.dim_employees where employee_id <= 5"):
                execute(statement)
            assert paid.rows(PAY) == [(employees * 1000,)]
    assert paid.run().status == "unchanged"
    assert paid.rows(PAY) == [(31000,)]


def test_a_working_file_that_is_lost_or_restored_is_never_taken_for_current(paid):
    working = paid.folder / ".starloom/warehouse.duckdb"
    shutil.copy(working, backup := paid.folder.parent / "backup")
    for employees, accident in ((21, working.unlink), (22, lambda: shutil.copy(backup, working))):
        accident()
        pay(paid, employees)
        assert (paid.run().status, paid.rows(PAY)) == ("published", [(employees * 1000,)])


def test_publish_refuses_what_was_built_out_of_order_or_from_an_older_file(paid):
    def refused(model):
        with pytest.raises(RunError, match=f"would be stale.*: {model}\\."):
            paid.runner().publish()

    table = "{{ config(materialized='table') }} "
    paid.write("models/staff.sql", table + "select count(*) as n from {{ ref('dim_employees') }}")
    paid.write("models/twice.sql", table + "select 2 * n as n from {{ ref('staff') }}")
    paid.run()
    pay(paid, 21)
    paid.load()
    paid.dbt("run", "--select", "twice")
    paid.dbt("run", "--exclude", "twice")
    refused("twice")
    paid.dbt("run", "--select", "twice")

    paid.write("models/twice.sql", table + "select 3 * n as n from {{ ref('staff') }}")
    refused("twice")
    paid.dbt("run", "--select", "twice", "--empty")
    refused("twice")
    paid.dbt("run", "--select", "twice")

    # A row that cannot land changes no table but that of the problems.
    paid.write("pay.csv", (paid.folder / "pay.csv").read_text() + "99,A,B,tbd,\n")
    paid.load()
    refused("problems")
    paid.dbt("run", "--select", "problems")
    paid.runner().publish()
    assert (paid.rows("from marts.twice"), paid.problems("payroll")) == ([(63,)], [("99", "unreadable value")])


def test_verify_catches_a_fault_in_the_step_that_applies_changes(paid, monkeypatch):
    compared_sql = Landing._compared_sql
    monkeypatch.setattr(Landing, "_compared_sql", lambda self: f"from ({compared_sql(self)}) where employee_id != 20")
    pay(paid, 19)
    paid.run()
    assert paid.rows(PAY) == [(20000,)], "the planted fault has lost the delete"
    assert list(map(str, find_differences(Workspace(paid.folder), Progress())[1])) == [
        "raw.payroll__employees differs from its source at employee_id = 20."
    ]
