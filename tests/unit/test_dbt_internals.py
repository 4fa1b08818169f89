"""The private parts of dbt that Starloom uses are in one module, and still are what that module takes them for."""

import ast
import inspect
import io
import subprocess
import sys
from unittest.mock import patch

import duckdb
import jinja2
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


def test_dbt_has_each_part_that_is_replaced():
    """In a new interpreter, where the module is not imported until the parts are listed."""
    script = """if True:
        import builtins, dbt.cli.main
        replaced = []
        builtins.setattr = lambda owner, name, value, assign=setattr: (
            replaced.append((owner, name, hasattr(owner, name))), assign(owner, name, value))
        from starloom.common.dbt_internals import REPLACEMENTS
        print([name for owner, name, _ in REPLACEMENTS if (owner, name, True) not in replaced])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "['pb_msg']\n"


def test_compiled_jinja_is_kept_for_the_next_command(internals, tmp_path, monkeypatch):
    monkeypatch.setattr(internals._compiled_files, "directory", str(tmp_path))
    compile_anew = internals.stored_or_compiled
    first = compile_anew("{{ n }} kept", False)
    monkeypatch.setattr(jinja2.Environment, "compile", lambda *_: pytest.fail("compiled again"))
    assert compile_anew("{{ n }} kept", False) == first
    with pytest.raises(pytest.fail.Exception, match="compiled again"):
        compile_anew("{{ n }} kept", True)


@pytest.mark.parametrize("text", ["", "7", "true", " a b ", "'quoted'", "[1]", "a }} b", "line\n", "{{ 1 }}", "a\r\nb"])
def test_a_text_of_yaml_is_rendered_as_dbt_would(internals, text):
    from dbt.clients.jinja import get_rendered
    from dbt.config.renderer import BaseRenderer

    assert BaseRenderer({}).render_value(text) == get_rendered(text, {}, native=True)


def test_debug_events_are_made_only_for_a_log_that_takes_them(internals):
    from dbt_common.events.base_types import EventLevel
    from dbt_common.events.event_manager import EventManager
    from dbt_common.events.logger import LoggerConfig
    from dbt_common.events.types import Note, SystemExecutingCmd

    manager, log = EventManager(), io.StringIO()
    manager.fire_event(unread := SystemExecutingCmd(cmd=["unread"]))
    assert "pb_msg" not in vars(unread) and list(unread.cmd) == ["unread"]
    manager.add_logger(LoggerConfig("info", output_stream=log, level=EventLevel.INFO))
    manager.fire_event(Note(msg="a note"))
    manager.add_logger(LoggerConfig("debug", output_stream=log, level=EventLevel.DEBUG))
    manager.fire_event(SystemExecutingCmd(cmd=["read"]))
    assert "a note" in log.getvalue() and "read" in log.getvalue()


def test_a_context_has_the_macros_that_dbt_would_give_it(internals):
    from dbt.context.configured import ConfiguredContext
    from dbt.context.macros import MacroNamespace
    from dbt.context.manifest import ManifestContext

    namespace = MacroNamespace({"a": "root", "b": "root"}, {"a": "own"}, {"b": "dbt", "c": "dbt"}, {"other": {"d": 1}})
    context = object.__new__(ManifestContext)
    context.namespace = namespace
    with patch.object(ConfiguredContext, "to_dict", lambda _: {"c": "built in", "e": "built in"}):
        assert context.to_dict() == internals._test_names_in(context)
    assert [namespace.get_from_package(package, "d") for package in ("other", "absent", "dbt")] == [1, None, None]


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
