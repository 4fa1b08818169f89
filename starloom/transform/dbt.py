"""Runs dbt inside this process. A killed run then leaves no dbt behind that holds the working file."""

import json
import os
import re
import shlex
from collections.abc import Collection
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

from dbt.cli.main import dbtRunner

from loaders.messages import Message
from starloom.common import dbt_internals
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.transform.graph import ProjectGraph
from starloom.warehouse.targets import PATH_VARIABLE
from starloom.workspace.folder import Workspace

SHOWN_FAILURES, SHOWN_ROWS, SHOWN_CHARACTERS = 5, 5, 60
_last_parse: dict[object, ProjectGraph] = {}
"""The project as last parsed, by all that the parse depends on. It serves the next run of `starloom serve`."""


class Dbt:
    """The workspace's project, parsed. With a `scratch_file`, it builds there and in scratch schemas, for verify."""

    def __init__(self, workspace: Workspace, progress: Progress, scratch_file: Path | None = None) -> None:
        self.workspace, self.progress = workspace, progress
        self.duckdb_file, self.is_verifying = scratch_file or workspace.working_file, scratch_file is not None
        self.warnings: list[Message] = []
        """One for each test that warned."""
        variables = tuple(item for item in os.environ.items() if item[0].startswith("STARLOOM_"))
        key = (self.is_verifying, variables, workspace.project_digest)
        if key not in _last_parse:
            progress.detail("reading the dbt project")
            graph = ProjectGraph(self.invoke("parse"), workspace.project, workspace.domains)
            _last_parse.clear()
            _last_parse[key] = graph
        self.graph = _last_parse[key]

    def build(self, nodes: Collection[str], *, full_refresh: bool = False) -> None:
        """Builds and tests those nodes."""
        options = ["--full-refresh"] if full_refresh else []
        self.invoke_on(nodes, "build", "--exclude-resource-type", "unit_test", *options)

    def test(self) -> None:
        self.invoke_on(self.graph.in_use, "test", "--exclude-resource-type", "unit_test")

    def invoke_on(self, nodes: Collection[str], *arguments: str) -> None:
        """Runs a dbt command on those nodes, if there are any."""
        if nodes:
            excluded = self._selectors("--exclude", self.graph.half_built_tests)
            self.invoke(*arguments, *self._selectors("--select", nodes), *excluded)

    def _selectors(self, option: str, nodes: Collection[str]) -> list[str]:
        # To dbt a space or a comma separates two names, so those in a folder's name are matched by a wildcard.
        paths = (".".join(self.graph.manifest.nodes[node].fqn) for node in nodes)
        return [option, *("fqn:" + re.sub("[ ,]", "?", path) for path in paths)] if nodes else []

    def invoke(self, *arguments: str) -> Any:
        """Runs a dbt command, and returns its result. Raises RunError if it fails."""
        manifest = None if arguments[0] == "parse" else self.graph.manifest
        # Paths are relative, as they are for plain dbt, so a workspace can move without being parsed anew.
        file = self.duckdb_file.relative_to(self.workspace.folder)
        os.environ[PATH_VARIABLE] = str(file)
        dbt_internals.keep_compiled_jinja_in(self.duckdb_file.with_name("target") / "jinja")
        try:
            with chdir(self.workspace.folder):
                outcome = dbtRunner(manifest, [self._on_event]).invoke([*arguments, *self._options(file, arguments[0])])
        finally:
            dbt_internals.clean_up()
            del os.environ[PATH_VARIABLE]
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if outcome.exception:
            # dbt's saved parse of a faulty project can outlive the fault.
            self.duckdb_file.with_name("target").joinpath("partial_parse.msgpack").unlink(missing_ok=True)
            raise RunError("dbt_stopped", answer=outcome.exception)
        results = getattr(outcome.result, "results", [])
        if not outcome.success:
            failed = [result for result in results if result.status in ("fail", "error")]
            raise RunError("dbt_failed", failures=list(map(self._failure, failed[:SHOWN_FAILURES])))
        self.warnings += [
            Message("dbt_test_warns", name=result.node.name, rows=result.failures)
            for result in results
            if result.status == "warn" and result.failures
        ]
        return outcome.result

    def _options(self, file: Path, command: str) -> list[str]:
        options = ["--project-dir", ".", "--profiles-dir", ".", "--target", self.workspace.config.target]
        options += ["--target-path", str(file.with_name("target")), "--log-path", str(file.with_name("logs"))]
        # The log of `show` would have the rows, and nothing erases it.
        options += ["--log-level", "none", "--log-level-file", "none" if command == "show" else "info"]
        variables: dict[str, object] = {"starloom_verify": True} if self.is_verifying else {}
        if self.workspace.project.is_starloom_itself:
            # audit.problems finds macros by name, and dbt's partial parse misses a new one unless a variable changes.
            variables["starloom_macro_files"] = [path.parent.name for path in self.workspace.project.files("macro")]
        options += ["--vars", json.dumps(variables), "--no-send-anonymous-usage-stats"]
        return options + ([] if command == "docs" else ["--no-write-json"])

    def _on_event(self, event: Any) -> None:
        if event.info.name == "NodeStart":
            self.progress.detail(event.data.node_info.node_name)

    def _failure(self, result: Any) -> Message:
        node, rows = result.node, []
        if result.status != "fail":
            return Message("dbt_node_failed", kind=str(node.resource_type), name=node.name, answer=result.message)
        # dbt appends its limit, which fails where the test has one. So few rows are asked for without.
        limit = SHOWN_ROWS if result.failures > 1000 else -1
        with suppress(RunError):
            shown = self.invoke("show", *self._selectors("--select", [node.unique_id]), f"--limit={limit}")
            rows = [_worded(row) for each in shown.results for row in each.agate_table.rows[:SHOWN_ROWS]]
        command = f"dbt show --select {shlex.quote(node.name)} --limit -1 --output json"
        command += f" --target {target}" if (target := self.workspace.config.target) != "duckdb" else ""
        return Message("dbt_test_failed", name=node.name, rows=result.failures, first=rows, command=command)


def _worded(row: Any) -> str:
    """A row as an indented line. A text is quoted, so that it cannot steer the terminal."""
    cells = {name: repr(cell[:SHOWN_CHARACTERS]) if isinstance(cell, str) else cell for name, cell in row.items()}
    return "  " + ", ".join(f"{name}: {'NULL' if cell is None else cell}" for name, cell in cells.items())
