"""Starloom: the workspace, the run, the targets, the command and the server."""

from pathlib import Path

from loaders.messages import CATALOGUE_FILES

_IN_A_WHEEL = Path(__file__).with_name("dbt_package")
BUILT_IN_PROJECT = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else Path(__file__).parents[1]
"""The folder of Starloom's dbt project: inside the wheel, or the root of a checkout."""

CATALOGUE_FILES += [(Path(__file__).parent, "**/messages.yml"), (BUILT_IN_PROJECT, "models/audit/*/*.yml")]
