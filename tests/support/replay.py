"""What a new workspace would have, at a fraction of the cost of building one.

The SQL of a first build does not depend on the data. So it is kept, and after each new load it is run again as it
stands, without dbt.
"""

import shutil

import duckdb
import networkx as nx
from jinja2 import Template

from starloom.common.progress import Progress
from starloom.workspace.folder import Workspace
from support.workspace import ROOT, Driver

SHOP_MARTS = sorted(path.stem for path in ROOT.glob("models/marts/shop/*.sql"))
WORKING_FILE = ".starloom/warehouse.duckdb"


class FreshWorkspace:
    """Stands beside a workspace that has just had its first run, on any target. It is on DuckDB itself."""

    def __init__(self, ws):
        from starloom.transform.dbt import Dbt

        self.ws, self.file, built = ws, ws.folder.with_name("replayed") / "warehouse.duckdb", ws
        if "target" in ws.config:
            (built := self._copy()).run()
        graph = Dbt(Workspace(built.folder), Progress()).graph
        nodes = (graph.manifest.nodes[node] for node in nx.topological_sort(graph.edges) if node in graph.in_use)
        self.models = [node for node in nodes if node.resource_type == "model"]
        compiled = built.folder / ".starloom/target/compiled"
        self.sql = {
            model.name: (compiled / model.package_name / model.original_file_path).read_text() for model in self.models
        }
        self.file.parent.mkdir()
        shutil.copyfile(built.folder / WORKING_FILE, self.file)

    def assert_equal(self):
        """Loads the sources anew, and compares every mart. On DuckDB the column types must be equal too."""
        loaded = self._copy()
        loaded.load()
        loaded.take_the_history_of(self.ws)
        self.replay(loaded)
        is_on_a_server = "target" in self.ws.config
        expected, found = self.ws.marts(self.file), self.ws.published() if is_on_a_server else self.ws.marts()
        assert len(found) > 1 and (is_on_a_server or found.keys() == expected.keys())
        for name, rows in found.items():
            assert rows == (expected[name][2:] if is_on_a_server else expected[name]), name

    def assert_same_alone(self, shop, other):
        """A shop's rows in its marts, and its problems, stay as they are when nothing of the other is in raw."""
        queries = [f"from marts.{mart} where shop = '{shop}'" for mart in SHOP_MARTS]
        queries.append(f"from audit.problems where source = '{shop}'")
        with duckdb.connect(self.file) as db:
            together = {query: db.sql(f"{query} order by all").fetchall() for query in queries}
            db.begin()
            for name in _raw_tables(db, "warehouse"):
                if name.startswith(f"{other}__"):
                    db.execute(f"delete from raw.{name}")
                elif "shop" in db.table(f"raw.{name}").columns:
                    db.execute(f"delete from raw.{name} where shop = '{other}'")
            self._build(db)
            assert db.sql("select distinct shop from marts.fct_orders").fetchall() == [(shop,)]
            for query, rows in together.items():
                assert rows == db.sql(f"{query} order by all").fetchall(), query
            db.rollback()

    def replay(self, loaded):
        """Builds every model from the raw tables of that workspace."""
        with duckdb.connect(self.file) as db:
            db.execute(f"attach '{loaded.folder / WORKING_FILE}' as loaded (read_only); begin")
            for name in _raw_tables(db, "loaded"):
                db.execute(f"create or replace table raw.{name} as from loaded.raw.{name}")
            self._build(db)
            db.commit()

    def _build(self, db):
        """The user's own models can have been edited, and use so little of dbt that Jinja alone renders them."""
        relations = {model.name: model.relation_name for model in self.models}
        as_in_a_first_build = {"config": lambda **_: "", "ref": relations.get, "starloom": {"changed": lambda: "true"}}
        for model in self.models:
            kind = "view" if model.config.materialized == "view" else "table"
            if model.package_name != "starloom":
                sql = Template((self.ws.folder / model.original_file_path).read_text()).render(as_in_a_first_build)
                db.execute(f"create or replace {kind} {model.relation_name} as {sql}")
            elif kind == "table":
                db.execute(f"create or replace table {model.relation_name} as {self.sql[model.name]}")

    def _copy(self):
        """A workspace on DuckDB with the same sources and models, which has had no load."""
        folder = self.ws.folder.with_name("fresh")
        shutil.rmtree(folder, ignore_errors=True)
        unwanted = shutil.ignore_patterns("warehouse.duckdb*", "*.sqlite", "logs", "compiled", "run")
        shutil.copytree(self.ws.folder, folder, symlinks=True, ignore=unwanted)
        return Driver(folder, **{key: value for key, value in self.ws.config.items() if key != "target"})


def _raw_tables(db, database):
    return [name for (name,) in db.sql(f"select table_name from {database}.raw._tables").fetchall()]
