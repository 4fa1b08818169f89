"""Runs dbt inside this process, on the part of the project that is in use."""

import os
import re
from collections.abc import Collection
from contextlib import chdir
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from dbt.adapters.base.impl import DEFAULT_BASE_BEHAVIOR_FLAGS
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest

from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.warehouse.relations import Relation
from starloom.workspace.folder import Workspace

BUILT = ("model", "seed", "snapshot")
BEHAVIOR_FLAGS = len(DEFAULT_BASE_BEHAVIOR_FLAGS)
PARSED: dict[object, Manifest] = {}
"""The project as last parsed, for the next run of a process that stays."""


@dataclass
class Dbt:
    workspace: Workspace
    progress: Progress
    duckdb_file: Path
    is_verifying: bool = False

    def __post_init__(self) -> None:
        self.warnings: list[str] = []
        profile = tuple(item for item in os.environ.items() if item[0].startswith("STARLOOM_"))
        project = (self.is_verifying, self.workspace.config.target, profile, self.workspace.project.digest())
        if project not in PARSED:
            self.progress.detail("reading the dbt project")
            manifest = self.invoke("parse", parsed=False)
            manifest.build_parent_and_child_maps()
            PARSED.clear()
            PARSED[project] = manifest
        self.manifest = PARSED[project]
        self.in_use = self._in_use()

    @cached_property
    def relations(self) -> dict[str, Relation]:
        """Of every model, seed and snapshot, in use or not, by dbt's id."""
        nodes = (node for node in self.manifest.nodes.values() if node.resource_type in BUILT)
        return {node.unique_id: _relation(node) for node in nodes if node.config.materialized != "ephemeral"}

    def fed_by(self, changed_tables: Collection[str] | None) -> set[str]:
        """What must be built and tested after those raw tables have changed. Everything for None."""
        if changed_tables is None:
            return self.in_use
        sources = [name for name, source in self.manifest.sources.items() if source.identifier in changed_tables]
        fed = self._reach(sources, self.manifest.child_map)
        # A view is as it was, so only its tests need to run.
        nodes = {name for name in self.in_use & fed if self.manifest.nodes[name].config.materialized != "view"}
        return nodes | {name for name in fed if self._is_a_test_in_use(name)}

    def build(self, changed_tables: Collection[str] | None, *, full_refresh: bool = False) -> None:
        nodes = self.fed_by(changed_tables)
        self.on(nodes, "build", "--exclude-resource-type", "unit_test", *(["--full-refresh"] if full_refresh else []))

    def test(self) -> None:
        self.on(self.in_use, "test", "--exclude-resource-type", "unit_test")

    def on(self, nodes: Collection[str], *arguments: str) -> None:
        # To dbt a space or a comma separates two names, so those in a folder's name are matched by a wildcard.
        if names := ["fqn:" + re.sub("[ ,]", "?", ".".join(self.manifest.nodes[node].fqn)) for node in nodes]:
            self.invoke(*arguments, "--select", *names)

    def invoke(self, *arguments: str, parsed: bool = True) -> Any:
        # Paths are relative, as they are for plain dbt, so a workspace can move without being parsed anew.
        file = self.duckdb_file.relative_to(self.workspace.folder)
        os.environ["STARLOOM_DUCKDB_PATH"] = str(file)
        options = ["--project-dir", ".", "--profiles-dir", ".", "--target", self.workspace.config.target]
        options += ["--target-path", str(file.with_name("target")), "--log-path", str(file.with_name("logs"))]
        options += ["--log-level", "none", "--log-level-file", "info", "--no-send-anonymous-usage-stats"]
        options += ["--vars", "{starloom_verify: true}"] if self.is_verifying else []
        options += [] if arguments[0] == "docs" else ["--no-write-json"]
        try:
            with chdir(self.workspace.folder):
                outcome = dbtRunner(self.manifest if parsed else None, [self._on_event]).invoke([*arguments, *options])
        finally:
            # dbt-duckdb would keep the file open, and locked, until the process ends.
            DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
            del os.environ["STARLOOM_DUCKDB_PATH"]
            # Each start of dbt adds to this list and walks the stack for every entry, so each would be slower.
            del DEFAULT_BASE_BEHAVIOR_FLAGS[BEHAVIOR_FLAGS:]
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if outcome.exception:
            # What dbt keeps of a faulty project can outlive the fault.
            self.duckdb_file.with_name("target").joinpath("partial_parse.msgpack").unlink(missing_ok=True)
            raise RunError(f"dbt stopped: {outcome.exception}")
        if not outcome.success:
            raise RunError(_failures(outcome.result))
        self.warnings += [
            f"The test {each.node.name} warns of {each.failures:,} rows."
            for each in getattr(outcome.result, "results", [])
            if each.status == "warn" and each.failures
        ]
        return outcome.result

    def _on_event(self, event: Any) -> None:
        if event.info.name == "NodeStart":
            self.progress.detail(event.data.node_info.node_name)

    def _in_use(self) -> set[str]:
        """Ours that read a domain in use, or none, and the user's models with all that they need."""
        domains_in_use, found = self.workspace.domains, set()
        for name, node in self.manifest.nodes.items():
            if node.resource_type in BUILT:
                above = self._reach([name], self.manifest.parent_map)
                domains = {
                    self.manifest.sources[each].meta.get("domain") for each in above & self.manifest.sources.keys()
                }
                if node.package_name != "starloom":
                    found |= above
                elif not domains or None in domains or domains & domains_in_use:
                    found.add(name)
        return {name for name in found if name in self.manifest.nodes}

    def _is_a_test_in_use(self, name: str) -> bool:
        return (
            name.startswith("test.")
            and set(self.manifest.parent_map[name]) <= self.in_use | self.manifest.sources.keys()
        )

    @staticmethod
    def _reach(start: Collection[str], edges: dict[str, list[str]]) -> set[str]:
        reached, pending = set(start), list(start)
        while pending:
            fresh = set(edges.get(pending.pop(), [])) - reached
            reached |= fresh
            pending += fresh
        return reached


def _relation(node: Any) -> Relation:
    key, kind = node.config.get("unique_key") or [], node.config.materialized
    is_derived = kind in ("view", "table", "seed") or (kind == "incremental" and "follows" in node.config.meta)
    return Relation(node.name, node.schema, node.alias, [key] if isinstance(key, str) else list(key), is_derived)


def _failures(results: Any) -> str:
    lines = []
    for result in getattr(results, "results", []):
        if result.status == "fail":
            lines.append(f"The test {result.node.name} failed on {result.failures:,} rows.")
        elif result.status == "error":
            lines.append(str(result.message).strip())
    return "\n".join([*lines[:5], "Nothing was published. `dbt build` shows the same in full."])
