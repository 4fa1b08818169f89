"""Cheaper ways to the same result for what dbt does at each node, which is a fifth of a small run.

They are not worth a use of dbt's private parts in the product. A command that starts cold runs without them.
"""

from functools import cache

import agate
import duckdb
from dbt.adapters.base.impl import BaseAdapter
from dbt.adapters.events import types as adapter_events
from dbt.clients.jinja import MacroGenerator
from dbt.context import base
from dbt.context.configured import ConfiguredContext
from dbt.context.macros import MacroNamespace, MacroNamespaceBuilder
from dbt.context.manifest import ManifestContext
from dbt.events import types as core_events
from dbt.graph.selector_methods import QualifiedNameSelectorMethod
from dbt_common.clients import agate_helper
from dbt_common.events.base_types import BaseEvent, EventLevel
from dbt_common.events.event_manager import EventManager
from dbt_common.events.event_manager_client import get_event_manager
from jinja2 import sandbox


def install():
    _skip_unread_events()
    _make_contexts_faster()
    _search_less()
    _share_type_testers()
    _use_one_duckdb_thread()


def _skip_unread_events():
    """Unless a log takes debug events, nobody reads any but NodeStart."""
    fire = EventManager.fire_event

    def make_if_read(event, *arguments, **fields):
        if any(logger.level == EventLevel.DEBUG for logger in get_event_manager().loggers):
            BaseEvent.__init__(event, *arguments, **fields)

    def fire_if_made(manager, event, *arguments, **options):
        if vars(event):
            fire(manager, event, *arguments, **options)

    of_a_node = ("NodeCompiling", "NodeExecuting", "NodeFinished", "WritingInjectedSQLForNode", "JinjaLogDebug")
    of_the_adapter = [each for each in vars(adapter_events).values() if isinstance(each, type)]
    for kind in [*(getattr(core_events, name) for name in of_a_node), *of_the_adapter]:
        if any(parent.__name__ == "DebugLevel" for parent in kind.__bases__):
            kind.__init__ = make_if_read
    EventManager.fire_event = fire_if_made


def _make_contexts_faster():
    """dbt makes three contexts for each node, and each has an object for each of some 800 macros."""
    to_dict = ManifestContext.to_dict

    def to_dict_in_bulk(context):
        if not isinstance(context.namespace, MacroNamespace):
            return to_dict(context)
        names = ConfiguredContext.to_dict(context)
        for macros in reversed(list(context.namespace._search_order())):
            names.update(macros)
        return names

    def initialize(generator, macro, context=None, node=None, stack=None):
        generator.context, generator.macro, generator.node, generator.stack = context, macro, node, stack

    def add_in_bulk(builder, macros, context):
        """It is given the macros of one package at a time."""
        if made := {macro.name: MacroGenerator(macro, context, builder.node, builder.thread_ctx) for macro in macros}:
            package = next(iter(made.values())).macro.package_name
            is_internal = package in builder.internal_package_names
            (builder.internal_packages if is_internal else builder.packages)[package] = made
            if not is_internal and package in (builder.search_package, builder.root_package):
                (builder.locals if package == builder.search_package else builder.globals).update(made)

    MacroNamespaceBuilder.add_macros = add_in_bulk
    ManifestContext.to_dict, MacroGenerator.__init__ = to_dict_in_bulk, initialize
    base.get_context_modules = cache(base.get_context_modules)


def _search_less():
    """dbt tries each selector on each node, each name on each relation, and words an error for each macro not found."""
    node_is_match, make_match = QualifiedNameSelectorMethod.node_is_match, BaseAdapter._make_match
    get_from_package, is_internal, internal = MacroNamespace.get_from_package, sandbox.is_internal_attribute, {}

    @cache
    def last_part(selector):
        return "" if set(selector) & set("*?[]") else selector.split(".")[-1]

    def match_a_likely_node(method, selector, fqn, is_versioned):
        is_likely = is_versioned or last_part(selector) in ".".join(fqn)
        return is_likely and node_is_match(method, selector, fqn, is_versioned)

    def match_likely_relations(adapter, relations, database, schema, identifier):
        name = (identifier or "").lower().strip('"`')
        likely = [relation for relation in relations if name in str(relation.identifier).lower()]
        return make_match(adapter, likely, database, schema, identifier)

    def get_if_there(namespace, package, name):
        is_known = package in (None, "dbt") or package in namespace.packages
        return get_from_package(namespace, package, name) if is_known else None

    def is_internal_attribute(value, name):
        if (key := (type(value), name)) not in internal:
            internal[key] = is_internal(value, name)
        return internal[key]

    QualifiedNameSelectorMethod.node_is_match, BaseAdapter._make_match = match_a_likely_node, match_likely_relations
    MacroNamespace.get_from_package, sandbox.is_internal_attribute = get_if_there, is_internal_attribute


def _share_type_testers():
    """The result of each statement would set up the parsers of dates anew."""
    build = cache(agate_helper.build_type_tester)

    def build_type_tester(text_columns, string_null_values=("null", "")):
        return build(frozenset(text_columns), string_null_values)

    agate_helper.build_type_tester = build_type_tester
    agate_helper.empty_table = lambda: agate.Table(rows=[], column_types=agate_helper.DEFAULT_TYPE_TESTER)


def _use_one_duckdb_thread():
    """The tests' tables are too small to be split, and DuckDB's second thread would only spin."""
    connect = duckdb.connect

    def connect_with_one_thread(database=":memory:", read_only=False, config=None):
        return connect(database, read_only, {"threads": 1} | (config or {}))

    duckdb.connect = connect_with_one_thread
