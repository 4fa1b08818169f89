"""What Starloom declares that it needs, and how it refuses a Python that it cannot run on."""

import ast
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support.workspace import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
REASON = "dbt-core 1.11 installs but cannot be imported, because it pins an old mashumaro"


def imported_packages():
    for folder in ("starloom", "loaders", "adapter"):
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    yield node.module.partition(".")[0]


def test_every_package_that_the_source_imports_is_declared():
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    declared = {canonicalize_name(Requirement(line).name) for line in PROJECT["dependencies"] + extras}
    provided = {
        package
        for package, distributions in packages_distributions().items()
        if declared & set(map(canonicalize_name, distributions))
    }
    assert set(imported_packages()) - sys.stdlib_module_names - provided == {"starloom", "loaders"}


def test_a_missing_argument_is_a_usage_error(ws):
    """Typer before 0.18, with the click that dbt needs, runs the command with None instead."""
    assert "Missing argument" in ws.call("query", expect=2)


def test_make_refuses_python_3_14_with_the_reason(ws):
    ws.write("sitecustomize.py", "import sys; sys.version_info = (3, 14, 0)")
    ws.write("pyproject.toml", "")
    ws.write("requirements.lock", "")
    command = ["make", "--file", ROOT / "Makefile", "install", f"PYTHON=PYTHONPATH=. {sys.executable}"]
    done = subprocess.run(command, cwd=ws.folder, capture_output=True, text=True)
    assert done.returncode != 0 and REASON in done.stderr, done.stderr
    assert not (ws.folder / ".venv").exists()


def test_a_build_refuses_python_3_14_with_the_reason(tmp_path, monkeypatch):
    builder = WheelBuilder(str(ROOT))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=REASON):
        patch.setattr(sys, "version_info", (3, 14, 0))
        next(builder.build(directory=str(tmp_path)))
