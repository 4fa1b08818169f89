"""Each fault gives a short message with its cause, the right exit code, no password and no new warehouse."""

import threading
from importlib.metadata import version

import pytest
from support.mariadb import PASSWORD
from support.processes import free_port
from support.samples import RETAIL, dealer_sources

from loaders.landing import sync
from starloom.run import load as loading

FAULTS = {
    "wrong password": ("retail: {url: 'mysql://reader:s3cr-wrong@127.0.0.1:PORT/NAME'}", 1, "Access denied"),
    "unreachable host": (
        "retail: {url: 'mysql://reader:s3cr@127.0.0.1:CLOSED/NAME'}",
        1,
        "cannot connect to 127.0.0.1",
    ),
    "unescaped password": (f"retail: {{url: 'mysql://reader:{PASSWORD}@127.0.0.1:PORT/NAME'}}", 2, "write @ as %40"),
    "unknown driver": ("retail: {url: 'nosuch://reader:s3cr@127.0.0.1/NAME'}", 2, "needs a driver"),
    "unknown URL option": ("retail: {url: 'URL?colour=red'}", 2, "colour"),
    "unusable URL option": ("retail: {url: 'URL?compress=true'}", 2, "compress"),
    "faulty URL option": ("retail: {url: 'URL?read_timeout=soon'}", 2, "read_timeout=soon"),
    "no binlog there": ("retail: {url: 'sqlite:///a.db', changes: binlog}", 2, "MySQL and MariaDB only"),
    "unset variable": ("retail: {url: '${NO_SUCH_URL}'}", 2, "Put NO_SUCH_URL=... in .env"),
    "unknown key": ("retail: {url: 'URL', chnages: watermark}", 2, "Did you mean 'changes'?"),
    "unknown source": ("retial: {url: 'URL'}", 2, "Did you mean 'retail'?"),
    "broken YAML": ("retail: {url: 'URL}", 2, "starloom.yml line"),
    "missing file": ("car_details: {path: cars.xlsx}", 1, "no file cars.xlsx"),
    "missing SQLite file": ("retail: {url: 'sqlite:///gone.db'}", 1, "no file gone.db"),
    "missing table": ("retail: {url: 'URL', tables: {sku: {from: skus}}}", 1, "no table 'skus'"),
    "missing column": ("retail: {url: 'URL', tables: {sku: {columns: {product: name}}}}", 1, "no column 'name'"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named(ws, mariadb, fault):
    entry, code, cause = FAULTS[fault]
    database = mariadb.database(RETAIL)
    values = {"'URL": "'" + database.url(), "PORT": database.port, "CLOSED": free_port(), "NAME": database.name}
    for name, value in values.items():
        entry = entry.replace(name, str(value))
    ws.write("starloom.yml", f"sources:\n  {entry}\n")
    ws.write("warehouse.duckdb", "as it was")
    said = ws.call("run", expect=code)
    assert cause in said and len(said) < 500 and "s3cr" not in said and "w:rd" not in said
    assert (ws.folder / "warehouse.duckdb").read_text() == "as it was"
    for path in (path for path in ws.folder.rglob("*") if path.is_file() and path.name != "starloom.yml"):
        assert b"s3cr" not in path.read_bytes(), path


def test_the_version_and_wrong_usage(ws):
    assert ws.call("--version") == f"starloom {version('starloom')}\n"
    assert "starloom init" in ws.call("run", expect=2)
    assert "--json" in ws.call("run", "--jsno", expect=2)
    ws.configure(jobs={"orders": {}})
    assert "Did you mean 'orders'?" in ws.call("run", "order", expect=2)
    assert "Nothing has been published" in ws.call("query", "select 1", expect=1)


def test_a_workspace_of_a_newer_format_is_refused(ws):
    ws.configure(sources={})
    ws.write(".starloom/format", "4\n")
    assert "format 4, from a newer Starloom" in ws.call("run", expect=1)


def test_sources_load_side_by_side(ws, mariadb, monkeypatch):
    all_started = threading.Barrier(3, timeout=30)

    def waiting_for_the_others(*arguments):
        all_started.wait()
        return sync.sync_source(*arguments)

    monkeypatch.setattr(loading, "sync_source", waiting_for_the_others)
    ws.configure(sources=dealer_sources(ws, mariadb)[2])
    assert {table.source for table in ws.load().tables} == {"crm", "sales", "car_details"}
