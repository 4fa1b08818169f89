"""Importing this puts back the names that dbt-mysql 1.7 imports, and that dbt has moved since."""

import sys
from importlib import import_module

from loaders.resources import read_data

MOVED = read_data(__file__, "moved.yml")

for old, new in MOVED.modules.items():
    sys.modules[old] = import_module(new)
for old, new in MOVED.names.items():
    module, _, name = old.rpartition(".")
    setattr(import_module(module), name, getattr(import_module(new), name))
