"""Which nodes of the dbt project a run builds and tests."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import chain
from typing import Any

import networkx as nx

from loaders.resources import read_data
from starloom.common import dbt_internals
from starloom.warehouse.relations import Node, Relation
from starloom.workspace.package import unused_in
from starloom.workspace.package.lineage import OPTIONAL_CALL
from starloom.workspace.project import Project

BUILT_TYPES = ("model", "seed", "snapshot")
OUR_HOOK = re.compile(r"\W*starloom\.(record_build|save_position)\W*")
UNIQUENESS_TESTS = vars(read_data(__file__, "uniqueness_tests.yml"))


class ProjectGraph:
    """A parsed project, for a workspace that uses those domains. Nodes go by dbt's ids."""

    def __init__(self, manifest: Any, project: Project, domains: Collection[str]) -> None:
        self.manifest, self.edges = manifest, nx.DiGraph(dbt_internals.children_in(manifest))
        names = {node_id: ("ref", node.name) for node_id, node in manifest.nodes.items()}
        names |= {node_id: ("source", source.source_name) for node_id, source in manifest.sources.items()}
        unused = unused_in(project, domains)
        self._idle: set[str] = {node_id for node_id in filter(_is_ours, names) if names[node_id] in unused}
        """Starloom's sources and models that only a model of the user's could need."""

    @cached_property
    def in_use(self) -> set[str]:
        """What a run builds: Starloom's models that have their inputs, and the user's with all that they need."""
        built = {node_id for node_id, node in self.manifest.nodes.items() if node.resource_type in BUILT_TYPES}
        with_inputs = nx.bfs_layers(self._needs.reverse(copy=False), list(built - self._idle))
        return built.intersection(chain.from_iterable(with_inputs))

    @cached_property
    def unused(self) -> set[str]:
        """The sources and models of the domains that are not in use, unless a model of the user's reads them."""
        read = {each for node_id in self.in_use for each in self.edges.pred[node_id] if each in self.manifest.sources}
        return self._idle - self.in_use - read

    @cached_property
    def half_built_tests(self) -> list[str]:
        """The tests that read a model in use and one that is not. dbt would run them along with the first."""
        parents = {node_id: set(self.edges.pred[node_id]) for node_id in self.edges if node_id.startswith("test.")}
        models = self.unused.intersection(self.manifest.nodes)
        return [test for test, read in parents.items() if read & self.in_use and read & models]

    @cached_property
    def _needs(self) -> Any:
        """The graph without the inputs that the models which stay in use read by optional_ref()."""
        spare = []
        for node_id in filter(_is_ours, self.manifest.nodes.keys() - self._idle):
            node = self.manifest.nodes[node_id]
            texts = [node.raw_code, *(self.manifest.macros[macro].macro_sql for macro in node.depends_on.macros)]
            optional = OPTIONAL_CALL.findall("".join(texts))
            spare += [(each, node_id) for each in self.edges.pred[node_id] if each.split(".")[-1] in optional]
        return nx.restricted_view(self.edges, [], spare)

    @cached_property
    def nodes(self) -> list[Node]:
        """Every node that has a table or a view, in use or not."""
        built = (node for node in self.manifest.nodes.values() if node.resource_type in BUILT_TYPES)
        return [self._describe(node) for node in built if node.config.materialized != "ephemeral"]

    def fed_by(self, raw_tables: Collection[str]) -> set[str]:
        """What must be built and tested once the rows of those raw tables have changed."""
        sources = [node_id for node_id, source in self.manifest.sources.items() if source.identifier in raw_tables]
        below = {node_id for source in sources for node_id in nx.descendants(self.edges, source)}
        tables = {node_id for node_id in below & self.in_use if not self._is_built_in_view(node_id)}
        # dbt finds the tests of those tables by itself, and takes longer for each node that it is given.
        tests = {node_id: set(self.edges.pred[node_id]) for node_id in below if node_id.startswith("test.")}
        testable = self.in_use | self.manifest.sources.keys()
        return tables | {test for test, parents in tests.items() if parents <= testable and not parents & tables}

    def below_sources(self, names: Collection[str], *, also_optionally: bool = False) -> set[str]:
        """All that cannot do without those sources. `also_optionally` adds all else that their rows reach."""
        tables = (node_id for node_id, source in self.manifest.sources.items() if source.source_name in names)
        edges = self.edges if also_optionally else self._needs
        return {node_id for table in tables for node_id in nx.descendants(edges, table)}

    def described(self, node_id: str) -> Any:
        """dbt's description of a model, a test, an exposure or any other node."""
        return dbt_internals.node_in(self.manifest, node_id)

    def _is_built_in_view(self, node_id: str) -> bool:
        """Whether it is a view of Starloom's, which needs only its tests. A user's may be compiled from the data."""
        node = self.manifest.nodes[node_id]
        return (node.package_name, node.config.materialized) == ("starloom", "view")

    def _describe(self, node: Any) -> Node:
        key, materialized = node.config.get("unique_key") or [], node.config.materialized
        is_merge = materialized == "incremental" and "follows" in node.config.meta
        is_derived = is_merge or materialized in ("view", "table", "seed")
        is_pinned_version = getattr(node, "version", None) != getattr(node, "latest_version", None)
        name = f"{node.name}_v{node.version}" if is_pinned_version else node.name
        relation = Relation(
            name,
            node.schema,
            node.alias,
            [key] if isinstance(key, str) else list(key),
            is_derived,
            is_recorded=_is_recorded(node),
            tested_key=self._tested_key(node.unique_id),
            description=node.description.strip(),
            column_descriptions={name.lower(): column.description.strip() for name, column in node.columns.items()},
        )
        is_in_use = node.unique_id in self.in_use
        return Node(node.unique_id, node.resource_type, materialized, node.checksum.checksum, relation, is_in_use)

    def _tested_key(self, node_id: str) -> list[str]:
        """The columns of the first test that holds all of a node's rows to be unique."""
        for test in map(self.described, sorted(self.edges.succ[node_id])):
            metadata = getattr(test, "test_metadata", None)
            if metadata and metadata.name in UNIQUENESS_TESTS and not test.config.where:
                columns = metadata.kwargs.get(UNIQUENESS_TESTS[metadata.name])
                return [columns] if isinstance(columns, str) else list(columns or [])
        return []


def _is_ours(node_id: str) -> bool:
    return node_id.split(".")[1] == "starloom"


def _is_recorded(node: Any) -> bool:
    """Whether it has no hook but Starloom's, which a model needs. A seed or snapshot is recorded as dbt starts."""
    hooks = [hook.sql for hook in (*node.config.pre_hook, *node.config.post_hook)]
    return all(map(OUR_HOOK.fullmatch, hooks)) and (bool(hooks) or node.resource_type != "model")
