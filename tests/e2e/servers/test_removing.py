"""`starloom remove` takes a source off every server, whatever the workspace has lost and wherever it is killed."""

import shutil

import pytest
from support.export_servers import MySQLSchema, PostgresSchema
from support.kills import killed_at

from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.setup.add import add_source
from starloom.setup.remove import finishing, plan_removal, remove_source
from starloom.workspace.folder import Workspace

SECRET = "Qwertzuiop"
PAY = f"employee_id,first_name,last_name,salary,bonus\n1,A,{SECRET},1000,\n2,C,D,{SECRET},\n"
PAYROLL = {"payroll": {"path": "pay.csv"}}


def on_the_server(mariadb, schema):
    """The tables of a target that hold the secret."""
    listed = f"select table_schema, table_name from information_schema.tables where table_schema like '{schema}\\_%'"
    tables = (".".join(row) for row in mariadb.root.sql(listed))
    return [table for table in tables if SECRET in str(mariadb.root.sql(f"select * from {table}"))]


@pytest.mark.parametrize("loss", ["the working file", "the host's spelling", "everything"])
def test_exports_go_by_what_is_on_the_server(ws, mariadb, postgres_url, loss):
    everything, one_model = PostgresSchema(postgres_url), MySQLSchema(mariadb)
    ws.write("pay.csv", PAY)
    ws.configure(sources=PAYROLL, exports=[everything.entry(), one_model.entry(model="dim_employees")])
    ws.run()
    assert SECRET in str(everything.rows("problems")) and SECRET in str(one_model.rows("dim_employees"))
    if loss == "the working file":
        (ws.folder / ".starloom/warehouse.duckdb").unlink()
    elif loss == "everything":
        shutil.rmtree(ws.folder / ".starloom")
        (ws.folder / "warehouse.duckdb").unlink()
    else:
        ws.write("starloom.yml", (ws.folder / "starloom.yml").read_text().replace("127.0.0.1", "localhost"))
        everything.sql(f"alter user {everything.name} nologin")
        said = ws.call("remove", "payroll", "--yes", expect=1)
        assert f"still in {everything.name} on localhost" in said and "dim_employees" in said and "Removed" not in said
        assert "payroll" in Workspace(ws.folder).config.source_names
        everything.sql(f"alter user {everything.name} login")
    ws.call("remove", "payroll", "--yes")
    assert one_model.tables() == [] and everything.tables() == ([] if loss == "everything" else ["problems"])
    assert not any(everything.rows(table) for table in everything.tables())


def test_a_target_goes_by_what_is_on_the_server(ws, retail, mariadb, schema):
    ws.write("pay.csv", PAY)
    ws.configure(sources=ws.config["sources"] | PAYROLL, target="mysql")
    ws.run()
    assert len(on_the_server(mariadb, schema)) > 4
    shutil.rmtree(ws.folder / ".starloom")

    password, ws.env["STARLOOM_MYSQL_PASSWORD"] = ws.env["STARLOOM_MYSQL_PASSWORD"], "wrong"
    assert "all its rows are still on the server" in ws.call("remove", "payroll", "--yes", expect=1)
    ws.env["STARLOOM_MYSQL_PASSWORD"] = password
    retail.sql("rename table ORDERS to away")
    remove_source(removal := plan_removal(Workspace(ws.folder), "payroll", Progress()), Progress())
    assert removal.raw_rows == {"payroll__employees": 1}
    with pytest.raises(RunError, match="may still have rows of payroll"), finishing(removal):
        ws.runner().update("remove", removal.sources_to_load)
    retail.sql("rename table away to ORDERS")
    ws.call("remove", "payroll", "--yes")
    assert on_the_server(mariadb, schema) == []
    assert retail.sql(f"select count(*) from {schema}_marts.status_report") == [(2,)]


POINTS = [
    ("after", "starloom.destinations.mysql.switch._switch_by_rename"),  # the export's rows are under a scratch name
    ("after", "starloom.setup.config_file.remove_source"),
    ("after", "starloom.warehouse.erasure.drop_raw_tables"),
    ("before", "starloom.run.runner.Runner.update"),
    ("after", "starloom.warehouse.erasure.erase"),
    ("before", "starloom.run.runner.write_exports"),
]


@pytest.mark.parametrize("name", ["payroll", "notes"])
def test_a_removal_that_is_killed_at_each_step_in_turn_finishes(ws, mariadb, name):
    bi = MySQLSchema(mariadb)
    ws.write("pay.csv", PAY)
    ws.configure(sources=PAYROLL if name == "payroll" else {})
    if name == "notes":
        add_source(Workspace(ws.folder), "notes", "pay.csv", [])
    [model] = ["dim_employees"] if name == "payroll" else (path.stem for path in ws.folder.glob("models/**/*.sql"))
    with (ws.folder / "starloom.yml").open("a") as file:
        file.write(f"exports: {[bi.entry(model=model)]}\n")
    ws.run()
    assert SECRET in str(bi.rows(model))
    for moment, function in POINTS:
        killed_at(ws, moment, function, "remove", name, "--yes")
    assert f"Removed {name}" in ws.call("remove", name, "--yes")
    assert ws.files_holding(SECRET) == ["pay.csv"] and bi.tables() == []
    assert not list(ws.folder.glob("models/staging/notes"))
