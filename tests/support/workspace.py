"""Drives a workspace. `ws` is a Driver of an empty folder.

ws.run(), ws.load(), ws.dbt()   work in this process, and are the cheapest
ws.call(), ws.start()           run `starloom` or program="dbt" as a user does, in a process of its own. That is forked
                                from one that has dbt ready (support/warm.py), so it starts in a tenth of a second.
                                With cold=True, a preexec_fn or a PYTHON... variable in ws.env, it is a new interpreter
ws.copy_from(built)             starts from a workspace that a fixture of a wider scope has built, as in

    @pytest.fixture(scope="module")
    def built(tmp_path_factory):
        (ws := Driver(tmp_path_factory.mktemp("built"), sources=...)).run()
        return ws

dbt's parses and compiled Jinja are shared by all of these (support/dbt_caches.py). What is left is the building: about
0.7 s for a run of the payroll or retail domain, and 3 s for one of the shop. So use a small domain where it will do.
"""

import copy
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import yaml

from starloom.common.progress import Progress
from starloom.run.runner import Runner
from starloom.warehouse.state import BuildState
from starloom.warehouse.working_file import open_working_file
from starloom.workspace.folder import Workspace
from support import dbt_caches, warm

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]
HUNG_SECONDS = 1800
"""Far more than any command needs. The longest are those on Trino, which take minutes."""


class Driver:
    def __init__(self, folder, **config):
        dbt_caches.install()
        self.folder, self.env, self.config = folder, dict(os.environ), {}
        folder.mkdir(exist_ok=True)
        if config:
            self.configure(**config)

    def configure(self, **config):
        self.config = config
        self.write("starloom.yml", yaml.safe_dump(config))

    def copy_from(self, other):
        """Becomes a copy of another workspace. A database that the other names is not copied."""
        shutil.copytree(other.folder, self.folder, symlinks=True, dirs_exist_ok=True)
        self.config = copy.deepcopy(other.config)
        return self

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def runner(self, **options):
        return Runner(Workspace(self.folder), Progress(), **options)

    def run(self, job=None, **options):
        return self.runner(**options).run(job)

    def load(self):
        return self.runner().load()

    def dbt(self, *arguments):
        """Plain dbt, without the start of a new process."""
        from starloom.transform.dbt import Dbt

        return Dbt(Workspace(self.folder), Progress()).invoke(*arguments)

    def start(self, *arguments, program="starloom", cold=False, **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        popen = subprocess.Popen if cold or "preexec_fn" in options or not warm.suits(self.env) else warm.Process
        return popen([BIN / program, *arguments], cwd=self.folder, env=self.env, **streams | options)

    def call(self, *arguments, expect=0, **options):
        """Gives what the command printed."""
        with self.start(*arguments, **options) as process:
            try:
                said = process.communicate(timeout=HUNG_SECONDS)[0]
            finally:
                process.kill()
        assert process.returncode == expect and "Traceback" not in said, said
        return said

    def rows(self, query, file="warehouse.duckdb"):
        with duckdb.connect(self.folder / file, read_only=True) as db:
            return db.execute(query).fetchall()

    def tamper(self, statement, file=".starloom/warehouse.duckdb"):
        with duckdb.connect(self.folder / file) as db:
            db.execute(statement)

    def files_holding(self, text, *but):
        """The files of the workspace that have those bytes, other than the ones named."""
        paths = (path for path in self.folder.rglob("*") if path.is_file() and path.name not in but)
        return sorted(str(path.relative_to(self.folder)) for path in paths if text.encode() in path.read_bytes())

    def problems(self, source):
        return self.rows(f"select record, reason from audit.problems where source = '{source}' order by all")

    def marts(self, file="warehouse.duckdb"):
        """Every mart and audit table, with its column names and types."""
        with duckdb.connect(self.folder / file, read_only=True) as db:
            names = (
                "select schema_name || '.' || table_name from duckdb_tables() where schema_name in ('marts', 'audit')"
            )
            results = {name: db.sql(f"from {name} order by all") for (name,) in db.execute(names).fetchall()}
            return {
                name: [each.columns, list(map(str, each.types)), *each.fetchall()] for name, each in results.items()
            }

    def published(self):
        """The rows of every mart and audit table on any target, as values that compare alike across targets."""
        warehouse = self.runner().warehouse
        tables = [*(f"marts.{name}" for name in warehouse.marts()), "audit.problems"]
        with warehouse.reading(*tables) as db:
            return {table: db.sql(f"from {table} order by all").fetchall() for table in tables}

    def builds(self):
        """The last build of each model, by its name."""
        runner = self.runner()
        with open_working_file(runner.workspace) as store:
            return {node.split(".")[2]: build for node, build in BuildState(runner.warehouse, store).builds().items()}

    def take_the_history_of(self, other):
        """History is an input that no source has, so a fresh workspace is given it."""
        with duckdb.connect(self.folder / ".starloom/warehouse.duckdb") as db:
            db.execute(f"attach '{other.folder}/.starloom/warehouse.duckdb' as other (read_only)")
            kept = "suffix(table_name, '__history') or table_name = 'settings__closed_months'"
            for (name,) in db.sql(f"select table_name from raw._tables where {kept}").fetchall():
                db.execute(f"create or replace table raw.{name} as from other.raw.{name}")

    def assert_equals_a_fresh_workspace(self):
        """On DuckDB the column types must be equal too. A server's marts are compared with a fresh DuckDB's."""
        from starloom.transform.dbt import Dbt

        folder = self.folder.with_name(self.folder.name + "-fresh")
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.folder, folder, ignore=shutil.ignore_patterns("warehouse.duckdb*", "*.sqlite", "logs"))
        fresh = Driver(folder)
        is_on_a_server = "target" in self.config
        if is_on_a_server:
            fresh.configure(**{key: value for key, value in self.config.items() if key != "target"})
        fresh.load()
        fresh.take_the_history_of(self)
        dbt = Dbt(Workspace(folder), Progress())
        dbt.invoke_on(dbt.graph.in_use, "build", "--exclude-resource-type", "test", "unit_test")
        expected = fresh.marts(".starloom/warehouse.duckdb")
        found = self.published() if is_on_a_server else self.marts()
        assert len(expected) > 1
        for name, rows in found.items():
            assert rows == (expected[name][2:] if is_on_a_server else expected[name]), name
        assert is_on_a_server or found.keys() == expected.keys()
