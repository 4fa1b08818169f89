"""The private parts of dbt that Starloom uses are in one module, and still are what that module takes them for."""

import ast
import inspect

import duckdb
import pytest
from support.workspace import ROOT

from loaders.errors import SettingError
from starloom.common.progress import Progress
from starloom.workspace.folder import Workspace

PUBLIC = {"dbt.cli.main"}


@pytest.fixture
def internals():
    from starloom.common import dbt_internals

    return dbt_internals


def test_no_other_module_imports_a_private_part():
    imports = {
        (path.name, node.module if isinstance(node, ast.ImportFrom) else node.names[0].name)
        for package in ("starloom", "loaders")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    of_dbt = {(file, module) for file, module in imports if str(module).startswith("dbt") and module not in PUBLIC}
    assert {file for file, _ in of_dbt} == {"dbt_internals.py"}


def test_a_profile_is_rendered_with_dbts_own_filters(internals, monkeypatch):
    monkeypatch.setenv("A_PORT", "3307")
    assert internals.render_profile({"port": "{{ env_var('A_PORT') | as_number }}"}) == {"port": 3307}
    with pytest.raises(SettingError, match="NO_SUCH_VARIABLE"):
        internals.render_profile({"user": "{{ env_var('NO_SUCH_VARIABLE') }}"})


def test_jinja_is_compiled_once_and_gives_what_it_would_have(internals):
    from dbt.exceptions import CompilationError
    from dbt_common.clients.jinja import get_template

    first, second, native = (get_template("{{ n + 1 }}", {}, native=each) for each in (False, False, True))
    assert first.root_render_func.__code__ is second.root_render_func.__code__
    assert (first.render({"n": 1}), second.render({"n": 2}), native.render({"n": 3})) == ("2", "3", 4)
    with pytest.raises(CompilationError, match="line 2"):
        get_template("\n{% if %}", {})


def test_an_invocation_leaves_nothing_behind_and_its_manifest_gives_the_lineage(internals, ws, monkeypatch):
    from dbt.adapters.base.impl import DEFAULT_BASE_BEHAVIOR_FLAGS

    from starloom.transform.dbt import Dbt

    ws.configure(sources={})
    (workspace := Workspace(ws.folder)).prepare()
    dbt = Dbt(workspace, Progress())
    monkeypatch.setattr(inspect, "stack", lambda: pytest.fail("dbt walks the stack"))
    dbt.build(dbt.graph.in_use)
    assert len(DEFAULT_BASE_BEHAVIOR_FLAGS) == internals.BEHAVIOR_FLAGS
    # DuckDB refuses this while the process has the file open for writing.
    duckdb.connect(workspace.working_file, read_only=True).close()

    [staged] = internals.children_in(dbt.graph.manifest)["source.starloom.starloom.problems"]
    assert internals.node_in(dbt.graph.manifest, staged).name == "stg_starloom__problems"


def test_dbt_saves_its_parse_where_a_failure_deletes_it(ws):
    ws.configure(sources={})
    ws.write("models/own.sql", "select 'a project that no other test has parsed' as n")
    ws.load()
    ws.dbt("list")
    assert (ws.folder / ".starloom/target/partial_parse.msgpack").exists()


def test_the_mysql_adapter_finds_what_it_borrows():
    from dbt.adapters.starloom_mysql import MariaDBAdapter, Plugin

    assert Plugin.adapter is MariaDBAdapter and not inspect.isabstract(MariaDBAdapter)
    parameters = list(inspect.signature(MariaDBAdapter._get_one_catalog).parameters)
    assert parameters == ["self", "information_schema", "schemas", "used_schemas"]
