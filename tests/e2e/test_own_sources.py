"""A user's own sources, as their YAML changes and as they take Starloom's names."""

import pytest
import yaml

from loaders.errors import SettingError

SCRIPT = """
create table a (id int primary key, amount int, tip int); insert into a values (1, 100, 5);
create table b (id int primary key, amount int); insert into b values (1, 7);
"""


def described(table, *columns, source="own"):
    """The YAML of a source with one table."""
    entry = {
        "name": table,
        "identifier": f"{source}__{table}",
        "config": {"meta": {"key": ["id"]}},
        "columns": [{"name": name, "data_type": "bigint"} for name in ("id", *columns)],
    }
    return yaml.safe_dump(
        {"sources": [{"name": source, "loader": "starloom", "schema": "{{ target.schema }}", "tables": [entry]}]}
    )


@pytest.fixture
def own(ws, mariadb):
    database = mariadb.database(SCRIPT)
    ws.write("models/a.yml", described("a", "amount"))
    ws.configure(sources={"own": {"url": database.url()}})
    return database


def test_a_source_may_be_described_in_two_files_but_no_table_twice(ws, own):
    ws.write("models/b.yml", described("b", "amount"))
    assert [(table.table, table.succeeded) for table in ws.load().tables] == [("a", 1), ("b", 1)]
    ws.write("models/b.yml", described("a", "tip"))
    with pytest.raises(SettingError, match=r"b\.yml: the table own\.a is described twice"):
        ws.load()


def test_dbt_makes_no_table_in_raw_and_a_column_can_be_tried_and_taken_back(ws, own):
    def raw_tables():
        query = "select table_name, column_count from duckdb_tables() where schema_name = 'raw' order by 1"
        return ws.rows(query, ".starloom/warehouse.duckdb")

    ws.write("models/amounts.sql", "select * from {{ source('own', 'a') }}")
    ws.configure(**ws.config, jobs={"nothing": {"sources": []}})
    ws.runner().workspace.prepare()
    ws.dbt("build", "--select", "amounts")
    assert (raw_tables(), ws.rows("from marts.amounts", ".starloom/warehouse.duckdb")) == ([], [])

    ws.run()
    before = raw_tables()
    ws.write("models/a.yml", described("a", "amount", "tip"))
    ws.dbt("run", "--select", "amounts")
    assert raw_tables() == before

    # Even a job of other sources loads this one, rather than publish an empty column.
    ws.run("nothing")
    assert ws.rows("select amount, tip from marts.amounts") == [(100, 5)]
    ws.write("models/a.yml", described("a", "amount"))
    own.sql("update a set amount = 101")
    ws.run()
    assert ws.rows("select * exclude (_row_hash) from marts.amounts") == [(1, 101)]


def test_a_source_that_is_no_longer_loaded_keeps_its_values_as_its_yaml_changes(ws, own):
    ws.load()
    ws.configure(sources={})
    ws.write("models/a.yml", described("a", "tip"))
    ws.load()
    assert ws.rows("select amount, tip from raw.own__a", ".starloom/warehouse.duckdb") == [(100, None)]


def test_a_source_of_the_users_keeps_a_name_that_starloom_has_too(ws, mariadb):
    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n")
    ws.configure(sources={"payroll": {"path": "pay.csv"}})
    ws.run()

    database = mariadb.database("create table employees (id int, grade int); insert into employees values (7, 3)")
    ws.write("models/staging/payroll/sources.yml", described("employees", "grade", source="payroll"))
    ws.write("models/staging/stg_payroll__employees.sql", "select id, grade from {{ source('payroll', 'employees') }}")
    ws.configure(sources={"payroll": {"url": database.url()}})
    ws.run()
    assert ws.rows("from staging.stg_payroll__employees") == [(7, 3)]
    assert ws.rows("from duckdb_tables() where table_name = 'dim_employees'") == [], "it would go stale unseen"
    ws.write("models/staff.sql", "select * from {{ ref('dim_employees') }}")
    ws.runner().workspace.prepare()
    ws.dbt("run", "--select", "+staff")
    assert ws.rows("from marts.dim_employees", ".starloom/warehouse.duckdb") == []
