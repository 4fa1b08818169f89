"""Every use of a private part of dbt, but for the MySQL adapter's. tests/unit/test_dbt_internals.py tests each.

Importing this also makes dbt faster, in two ways that change no result.
"""

import os
from functools import lru_cache
from types import CodeType
from typing import Any

from dbt.adapters.base.impl import DEFAULT_BASE_BEHAVIOR_FLAGS
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.config.renderer import ProfileRenderer
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients.jinja import MacroFuzzEnvironment, NativeSandboxEnvironment, get_environment
from dbt_common.context import set_invocation_context
from dbt_common.exceptions import DbtRuntimeError
from jinja2 import Environment

from loaders.errors import SettingError

BEHAVIOR_FLAGS = len(DEFAULT_BASE_BEHAVIOR_FLAGS)


def clean_up() -> None:
    """Undoes what an invocation of dbt leaves behind in this process."""
    # dbt-duckdb would keep the file open, and locked, until the process ends.
    DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
    # Each start of dbt adds to this list, which would grow for as long as a server runs.
    del DEFAULT_BASE_BEHAVIOR_FLAGS[BEHAVIOR_FLAGS:]


def render_profile(output: dict[str, Any]) -> dict[str, Any]:
    """An output of profiles.yml with its Jinja rendered by dbt, so that both connect to the same place."""
    set_invocation_context(os.environ)
    try:
        return ProfileRenderer().render_data(output)
    except DbtRuntimeError as error:
        raise SettingError("profile_not_rendered", answer=error.msg) from None


def children_in(manifest: Any) -> dict[str, list[str]]:
    """The ids of the nodes that read each source, model or other node."""
    manifest.build_parent_and_child_maps()
    return dict(manifest.child_map)


def node_in(manifest: Any, node_id: str) -> Any:
    """dbt's description of a model, a test, an exposure or any other node."""
    return manifest.expect(node_id)


@lru_cache(maxsize=4096)
def compiled_jinja(source: str, is_native: bool) -> CodeType:
    """dbt would compile the same Jinja again for each node and each invocation."""
    return Environment.compile(get_environment(native=is_native), source)


def _compile(environment: Environment, source: str) -> CodeType:
    return compiled_jinja(source, isinstance(environment, NativeSandboxEnvironment))


MacroFuzzEnvironment.compile = _compile  # type: ignore[assignment]
# dbt walks the stack for each behaviour flag at each invocation, only to learn the name of the module that made it.
BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt.adapters.base.impl")  # type: ignore[method-assign]
