"""Importing this puts back the names that dbt-mysql 1.7 imports, and that dbt has moved since."""

import sys
from importlib import import_module

MODULES = {
    "dbt.contracts.connection": "dbt.adapters.contracts.connection",
    "dbt.clients.agate_helper": "dbt_common.clients.agate_helper",
}
NAMES = {
    "dbt.events.AdapterLogger": "dbt.adapters.events.logging",
    "dbt.utils.executor": "dbt_common.utils.executor",
    "dbt.contracts.graph.nodes.ConstraintType": "dbt_common.contracts.constraints",
    "dbt.exceptions.DbtDatabaseError": "dbt_common.exceptions",
    "dbt.exceptions.FailedToConnectError": "dbt.adapters.exceptions",
}

for old, new in MODULES.items():
    sys.modules[old] = import_module(new)
for old, new in NAMES.items():
    module, _, name = old.rpartition(".")
    setattr(import_module(module), name, getattr(import_module(new), name))
