"""Cheaper ways to the same result for what dbt does at each node.

Each gains too little to be worth a use of dbt's private parts in the product. A cold start runs without them.
"""

from collections.abc import Mapping
from functools import cache, partialmethod

import duckdb
from dbt.adapters.base.impl import BaseAdapter
from dbt.clients.jinja import MacroGenerator
from dbt.context.configured import ConfiguredContext
from dbt.context.macros import MacroNamespace
from dbt.context.manifest import ManifestContext
from dbt.graph.selector_methods import QualifiedNameSelectorMethod
from jinja2 import sandbox

from starloom.warehouse.working_file import WorkingFile


def install():
    _make_contexts_faster()
    _search_less()
    _use_one_duckdb_thread()


class LazyMacros(dict):
    """A dict with an entry for each of some macros, which `make` makes when it is first asked for."""

    get, keys, items, values = Mapping.get, Mapping.keys, Mapping.items, Mapping.values

    def __init__(self, macros, make):
        self.macros, self.make = macros, make

    def __missing__(self, name):
        return self.setdefault(name, self.make(self.macros[name]))

    def __contains__(self, name):
        return name in self.macros or dict.__contains__(self, name)

    def __iter__(self):
        return iter(self.macros.keys() | dict.keys(self))

    def __len__(self):
        return len(self.macros) + sum(name not in self.macros for name in dict.keys(self))

    def __bool__(self):
        return bool(self.macros or dict.keys(self))


def _make_contexts_faster():
    """dbt makes three contexts for each node, and each has an object for each of some 800 macros. It calls a few."""

    def lazy_namespace(context):
        def make(macro):
            return MacroGenerator(macro, context._ctx, builder.node, builder.thread_ctx)

        builder, of_dbt = context._get_namespace_builder(), {}
        by_package = dict(context.manifest.get_macros_by_package())
        for package in reversed(builder.internal_package_names_order):
            of_dbt |= by_package.pop(package, {})
        packages = {name: LazyMacros(macros, make) for name, macros in by_package.items() if macros}
        root, own = (by_package.get(name, {}) for name in (builder.root_package, builder.search_package))
        context._ctx = LazyMacros(of_dbt | root | own, make)
        return MacroNamespace(LazyMacros(root, make), LazyMacros(own, make), LazyMacros(of_dbt, make), packages)

    def names_in(context):
        if not isinstance(vars(context).get("_ctx"), LazyMacros):
            return eager_names_in(context)
        names, namespace = ConfiguredContext.to_dict(context), context.namespace
        names.update(namespace.packages, dbt=namespace.global_project_namespace)
        for name in names.macros.keys() & dict.keys(names):
            names[name] = namespace[name]
        return names

    def get_macro_once(generator):
        if "loaded" not in vars(generator):
            generator.loaded = get_macro(generator)
        return generator.loaded

    eager_names_in, get_macro = ManifestContext.to_dict, MacroGenerator.get_macro
    ManifestContext._build_namespace, ManifestContext.to_dict = lazy_namespace, names_in
    MacroGenerator.get_macro = get_macro_once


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
    WorkingFile.set_limits = partialmethod(WorkingFile.set_limits, threads=1)
