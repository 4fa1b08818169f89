"""`starloom remove` and `--full-refresh` leave no byte of what is gone."""

import pytest

from loaders.errors import SettingError
from starloom.common.progress import Progress
from starloom.setup.add import add_source
from starloom.setup.remove import finishing, plan_removal, remove_source
from starloom.workspace.folder import Workspace

HEADER = "employee_id,first_name,last_name,salary,bonus\n"
PEOPLE = "".join(f"{number},A,B,1000,\n" for number in range(1, 20))
SECRET = "Qwertzuiop"
CONFIG = """\
# Our warehouse
sources:
  payroll: {{path: pay.csv}}
  retail: {{url: "{url}"}}    # the retailers
jobs:
  both: {{sources: [retail, payroll]}}
  pay: {{sources: [payroll], schedule: "0 6 * * *"}}
exports:
  - {{model: dim_employees, path: out/pay.csv}}
  - {{model: status_report, path: out/status.csv}}
"""


def remove(ws, name):
    removal = plan_removal(Workspace(ws.folder), name, Progress())
    remove_source(removal, Progress())
    with finishing(removal):
        ws.runner().update("remove", removal.sources_to_load)


def test_remove_says_what_goes_refuses_while_it_is_needed_and_leaves_no_byte(ws, retail):
    ws.write("pay.csv", f"{HEADER}{PEOPLE}20,A,{SECRET},5,\n21,A,B,{SECRET},\n")
    ws.write("starloom.yml", CONFIG.format(url=retail.url()))
    ws.write("models/open_problems.sql", "{{ config(materialized='table') }} select * from {{ ref('problems') }}")
    ws.write("models/wage_bill.sql", "select sum(salary) as pay from {{ ref('dim_employees') }}")
    ws.run()
    ws.call("run", "--target", "dev", "--select", "+dim_employees", program="dbt")
    assert len(ws.files_holding(SECRET, "pay.csv")) == 3

    with pytest.raises(SettingError, match="These of yours read payroll: wage_bill"):
        remove(ws, "payroll")
    (ws.folder / "models/wage_bill.sql").unlink()
    said = ws.call("remove", "payroll", expect=2, stdin=-1)
    assert "raw.payroll__employees, with 20 rows" in said and "marts.dim_employees" in said and "--yes" in said
    assert ws.rows("select count(*) from marts.dim_employees") == [(20,)]

    ws.call("remove", "payroll", "--yes")
    assert ws.files_holding(SECRET, "pay.csv") == []
    assert (
        list(ws.marts()) and "marts.dim_employees" not in ws.marts() and len(ws.rows("from marts.status_report")) == 2
    )
    config = (ws.folder / "starloom.yml").read_text()
    assert "pay" not in config and "# Our warehouse" in config and "# the retailers" in config and "both:" in config
    assert ws.run().status == "unchanged"


@pytest.mark.parametrize("target", ["duckdb", "mysql"])
def test_a_source_that_was_added_goes_with_its_files_and_can_be_added_again(ws, request, mariadb, target):
    schema = request.getfixturevalue("schema") if target == "mysql" else None
    ws.write("notes.csv", f"id,note\n1,{SECRET}\n")
    ws.configure(sources={}, target=target)
    add_source(Workspace(ws.folder), "notes", "notes.csv", [])
    ws.run()
    remove(ws, "notes")
    assert ws.files_holding(SECRET) == ["notes.csv"] and not (ws.folder / "models/staging/notes").exists()
    tables = (
        f"select 1 from information_schema.tables where table_schema like '{schema}%' and table_name like '%notes%'"
    )
    assert not mariadb.root.sql(tables)
    with pytest.raises(SettingError, match="unknown source"):
        remove(ws, "notes")
    assert add_source(Workspace(ws.folder), "notes", "notes.csv", []).written


def test_a_full_refresh_erases_rows_that_the_source_has_erased_also_by_way_of_plain_dbt(ws):
    ws.write("pay.csv", f"{HEADER}{PEOPLE}20,A,{SECRET},5,\n")
    ws.configure(sources={"payroll": {"path": "pay.csv"}})
    ws.run()
    ws.write("pay.csv", HEADER + PEOPLE)
    ws.run()
    assert ws.files_holding(SECRET)
    ws.runner(full_refresh=True).load()
    ws.dbt("build", "--select", "+dim_employees", "payroll_problems", "stg_starloom__problems", "problems")
    ws.runner().publish()
    assert ws.files_holding(SECRET) == []
    assert ws.rows("select count(*) from staging.stg_payroll__employees") == [(19,)]


def test_a_removal_names_a_history_of_the_users_that_its_rows_reach_by_an_optional_input(ws):
    ws.write("pay.csv", HEADER + PEOPLE)
    ws.write("models/past_problems.sql", "{{ config(materialized='incremental') }} select * from {{ ref('problems') }}")
    ws.configure(sources={"payroll": {"path": "pay.csv"}})
    assert plan_removal(Workspace(ws.folder), "payroll", Progress()).own_histories == ["marts.past_problems"]
