"""Cheaper ways to the same result for what dbt does at each node.

Each gains too little to be worth a use of dbt's private parts in the product. A cold start runs without them.
"""

from functools import cache

import duckdb
from dbt.adapters.base.impl import BaseAdapter
from dbt.clients.jinja import MacroGenerator
from dbt.context.macros import MacroNamespaceBuilder
from dbt.graph.selector_methods import QualifiedNameSelectorMethod
from jinja2 import sandbox


def install():
    _make_contexts_faster()
    _search_less()
    _use_one_duckdb_thread()


def _make_contexts_faster():
    """dbt makes three contexts for each node, and each has an object for each of some 800 macros."""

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
    MacroGenerator.__init__ = initialize


def _search_less():
    """dbt tries each selector on each node, and each name on each relation."""
    node_is_match, make_match = QualifiedNameSelectorMethod.node_is_match, BaseAdapter._make_match
    is_internal, internal = sandbox.is_internal_attribute, {}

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

    def is_internal_attribute(value, name):
        if (key := (type(value), name)) not in internal:
            internal[key] = is_internal(value, name)
        return internal[key]

    QualifiedNameSelectorMethod.node_is_match, BaseAdapter._make_match = match_a_likely_node, match_likely_relations
    sandbox.is_internal_attribute = is_internal_attribute


def _use_one_duckdb_thread():
    """The tests' tables are too small to be split, and DuckDB's second thread would only spin."""
    connect = duckdb.connect

    def connect_with_one_thread(database=":memory:", read_only=False, config=None):
        return connect(database, read_only, {"threads": 1} | (config or {}))

    duckdb.connect = connect_with_one_thread
