"""The tables that an export takes, and the part of each that it shows."""

import duckdb

from loaders import sql
from starloom.common.errors import RunError
from starloom.warehouse.problems import TABLE as PROBLEMS
from starloom.warehouse.relations import stored_relations
from starloom.warehouse.state import BuildState, BuiltTable
from starloom.workspace.export_options import Export
from starloom.workspace.project import starloom_project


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
