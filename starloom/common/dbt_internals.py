"""Every use of a private part of dbt, but for the MySQL adapter's. tests/unit/test_dbt_internals.py tests each.

Importing this also spares dbt work that changes no result, which is over a third of its time in a small run.
"""

import os
import re
from functools import cache, cached_property, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

import jinja2
from dbt.adapters.base.impl import DEFAULT_BASE_BEHAVIOR_FLAGS
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.clients.jinja import get_rendered
from dbt.config import renderer
from dbt.context import base as base_context
from dbt.context.configured import ConfiguredContext
from dbt.context.macros import MacroNamespace
from dbt.context.manifest import ManifestContext
from dbt.events.types import NodeStart
from dbt.version import __version__
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients import agate_helper
from dbt_common.clients.jinja import MacroFuzzEnvironment, NativeSandboxEnvironment, get_environment
from dbt_common.context import set_invocation_context
from dbt_common.events.base_types import BaseEvent, EventLevel
from dbt_common.events.event_manager import EventManager
from dbt_common.exceptions import DbtRuntimeError
from mashumaro.jsonschema import schema as json_schema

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
        return renderer.ProfileRenderer().render_data(output)
    except DbtRuntimeError as error:
        raise SettingError("profile_not_rendered", answer=error.msg) from None


def children_in(manifest: Any) -> dict[str, list[str]]:
    """The ids of the nodes that read each source, model or other node."""
    manifest.build_parent_and_child_maps()
    return dict(manifest.child_map)


def node_in(manifest: Any, node_id: str) -> Any:
    """dbt's description of a model, a test, an exposure or any other node."""
    return manifest.expect(node_id)


def keep_compiled_jinja_in(folder: Path) -> None:
    """Names the folder where templates are kept once they are compiled, for later commands."""
    folder.mkdir(parents=True, exist_ok=True)
    _compiled_files.directory = str(folder)


def stored_or_compiled(source: str, is_native: bool) -> CodeType:
    """dbt would compile the same Jinja again for each node, each invocation and each command."""
    environment = get_environment(native=is_native)
    environment.optimized = False
    if "{" not in source or not Path(_compiled_files.directory).is_dir():
        return jinja2.Environment.compile(environment, source)
    name = f"{__version__} {jinja2.__version__} {is_native} {source}"
    bucket = _compiled_files.get_bucket(environment, name, None, source)
    if not bucket.code:
        bucket.code = jinja2.Environment.compile(environment, source)
        _compiled_files.set_bucket(bucket)
    return bucket.code


def _compile(environment: jinja2.Environment, source: str) -> CodeType:
    return compiled_jinja(source, isinstance(environment, NativeSandboxEnvironment))


@lru_cache(maxsize=4096)
def _syntax_tree(source: str) -> jinja2.nodes.Template:
    return jinja2.Environment.parse(get_environment(), source)


def _render(text: Any, context: Any, *more: Any, **options: Any) -> Any:
    is_plain = isinstance(text, str) and not re.search(r"[{\r\n]", text)
    return text if is_plain else get_rendered(text, context, *more, **options)


def _keep_fields(event: BaseEvent, *arguments: Any, **fields: Any) -> None:
    vars(event)["given"] = arguments, fields


def _message_of(event: BaseEvent) -> Any:
    arguments, fields = vars(event)["given"]
    _make_event(event, *arguments, **fields)
    return vars(event)["pb_msg"]


def _fire_if_read(manager: EventManager, event: BaseEvent, level: Any = None, *more: Any, **options: Any) -> None:
    is_debug = (level or event.level_tag()) == EventLevel.DEBUG and not isinstance(event, NodeStart)
    if not is_debug or any(logger.level == EventLevel.DEBUG for logger in manager.loggers):
        _fire_event(manager, event, level, *more, **options)


def _names_in(context: ManifestContext) -> dict[str, Any]:
    if not isinstance(context.namespace, MacroNamespace):
        return _test_names_in(context)
    names = ConfiguredContext.to_dict(context)
    for macros in reversed(list(context.namespace._search_order())):
        names.update(macros)
    return names


def _macro_or_none(namespace: MacroNamespace, package: str | None, name: str) -> Any:
    return _macro_in(namespace, package, name) if package in (None, "dbt", *namespace.packages) else None


compiled_jinja = lru_cache(4096)(stored_or_compiled)
_compiled_files = jinja2.FileSystemBytecodeCache(os.devnull)
_make_event, _fire_event, _test_names_in = BaseEvent.__init__, EventManager.fire_event, ManifestContext.to_dict
_macro_in, _type_tester = MacroNamespace.get_from_package, lru_cache(256)(agate_helper.build_type_tester)
(_lazy_message := cached_property(_message_of)).__set_name__(BaseEvent, "pb_msg")

REPLACEMENTS: list[tuple[object, str, object]] = [
    (MacroFuzzEnvironment, "compile", _compile),
    # dbt parses each macro twice, and makes a class for each default in its JSON schemas, which no check reads.
    (MacroFuzzEnvironment, "parse", lambda _, source: _syntax_tree(source)),
    (json_schema, "_default", lambda *_: None),
    # dbt compiles each word of the YAML files as a template.
    (renderer, "get_rendered", _render),
    # dbt makes a protobuf message of each of thousands of debug events, also where no log takes them.
    (BaseEvent, "__init__", _keep_fields),
    (BaseEvent, "pb_msg", _lazy_message),
    (EventManager, "fire_event", _fire_if_read),
    # It words an error each time that dispatch looks in a project without macros, such as a new workspace.
    (MacroNamespace, "get_from_package", _macro_or_none),
    # It sets up the parsers of dates anew for the result of each statement.
    (agate_helper, "build_type_tester", lambda text_columns, **more: _type_tester(frozenset(text_columns), **more)),
    (agate_helper, "empty_table", lambda: agate_helper.table_from_rows([], [])),
    # For each of a node's three contexts it looks up some 800 macros one by one, and lists what `modules` has.
    (ManifestContext, "to_dict", _names_in),
    (base_context, "get_context_modules", cache(base_context.get_context_modules)),
    # It walks the stack for each behaviour flag, only to learn the name of the module that made it.
    (BehaviorFlagRendered, "_default_source", staticmethod(lambda: "dbt.adapters.base.impl")),
]
for owner, attribute, replacement in REPLACEMENTS:
    setattr(owner, attribute, replacement)
