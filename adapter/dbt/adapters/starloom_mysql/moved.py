"""Importing this puts back the names that dbt-mysql 1.7 imports, and that dbt has moved since."""

import sys
from importlib import import_module
from pathlib import Path

import yaml

MOVED = yaml.safe_load(Path(__file__).with_suffix(".yml").read_bytes())

for old, new in MOVED["modules"].items():
    sys.modules[old] = import_module(new)
for old, new in MOVED["names"].items():
    module, _, name = old.rpartition(".")
    setattr(import_module(module), name, getattr(import_module(new), name))
