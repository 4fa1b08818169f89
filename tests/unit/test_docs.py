import re

import pytest
from support.workspace import ROOT
from typer.main import get_command

from loaders.options import Options
from starloom.cli import app
from starloom.workspace import config

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def subclasses(parent):
    return [each for child in parent.__subclasses__() for each in (child, *subclasses(child))]


@pytest.mark.parametrize("name", get_command(app).commands)
def test_every_command_and_option_is_documented(name):
    [row] = [
        line for line in (ROOT / "docs/commands.md").read_text().splitlines() if line.startswith(f"| `starloom {name}")
    ]
    options = [
        parameter.opts[0] for parameter in get_command(app).commands[name].params if parameter.opts[0].startswith("--")
    ]
    assert [option for option in options if option not in row] == []
    assert f"starloom {name}" in get_command(app).commands[name].epilog


def test_every_key_of_starloom_yml_is_documented():
    models = subclasses(Options)
    keys = {field.alias or name for model in models for name, field in model.model_fields.items()}
    assert config.Config in models
    assert {key for key in keys if f"`{key}`" not in (ROOT / "docs/config.md").read_text()} == set()


def test_every_variable_is_documented():
    files = [ROOT / "profiles.yml", *(ROOT / "starloom").rglob("*.py")]
    used = {name for path in files for name in re.findall(r"STARLOOM_[A-Z_]*[A-Z]\b", path.read_text())}
    assert {name for name in used if name not in (ROOT / "docs/config.md").read_text()} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
