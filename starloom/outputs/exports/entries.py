"""What the entries of `exports` name: the schemas on servers, the tables, and the part of each that is shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
from more_itertools import map_reduce

from loaders import sql
from loaders.errors import SettingError
from loaders.urls import Url, parse_url
from starloom.common.errors import RunError
from starloom.warehouse.problems import TABLE as PROBLEMS
from starloom.warehouse.relations import stored_relations
from starloom.warehouse.state import BuildState, BuiltTable
from starloom.workspace.config import Export, expand
from starloom.workspace.project import starloom_project

SQL = sql.statements(Path(__file__).with_name("statements.sql"))


@dataclass(frozen=True)
class Address:
    name: str
    """How messages and records call it. It has no login, so another password leads to the same place."""
    url: Url = field(compare=False)
    schema: str


def by_address(exports: Iterable[Export]) -> dict[Address, list[Export]]:
    """Those of the exports that go to a database, by their schema. The exports to one schema go there together."""
    return map_reduce((export for export in exports if export.url), _address_of)


def _address_of(export: Export) -> Address:
    url = parse_url(expand(export.url, "exports.url"))
    if not url or url.kind not in ("postgresql", "mysql"):
        raise SettingError("invalid_export_url")
    server = (url.host or "localhost") + (f":{url.port}" if url.port else "")
    if url.kind == "postgresql":
        schema = export.schema_name or "public"
        return Address(f"{schema} on {server}/{url.database}", url, schema)
    if not (schema := export.schema_name or url.database):
        raise SettingError("export_has_no_schema")
    return Address(f"{schema} on {server}", url, schema)


def table_of(state: BuildState, model: str) -> BuiltTable:
    if table := next((table for table in state.built_tables() if table.relation.model == model), None):
        return table
    in_the_project = [relation.model for relation in stored_relations(state.warehouse, state.store).values()]
    if model in (*in_the_project, *starloom_project().model_names):
        raise RunError("exported_model_not_in_use", model=model)
    raise RunError("exported_model_has_no_table", model=model)


def tables_for_a_schema(state: BuildState, exports: list[Export]) -> dict[str, BuiltTable]:
    """The tables of the exports to one schema, by their names there. One without a model takes all the marts."""
    wanted = [table_of(state, export.model) for export in exports if export.model]
    if not all(export.model for export in exports):
        problems = (PROBLEMS, state.warehouse.built_in(PROBLEMS))
        wanted += [table for table in state.built_tables() if table.name.startswith("marts.") or table.name in problems]
    named: dict[str, BuiltTable] = {}
    # A mart keeps its name. Another table that has the same one gets its layer in front, as in audit_problems.
    for table in sorted(wanted, key=lambda table: (not table.name.startswith("marts."), table.name)):
        if named.setdefault(table.relation.name, table) != table:
            named[table.name.replace(".", "_")] = table
    return named


def visible_rows(db: duckdb.DuckDBPyConnection, table: str) -> duckdb.DuckDBPyRelation:
    """A column whose name starts with an underscore, such as a merge key, is the warehouse's own business."""
    rows = db.sql(f"from {sql.qualified(table)}")
    return rows.select(sql.names(name for name in rows.columns if not name.startswith("_")))
