"""`starloom remove`: takes a source out of a workspace. The publish that follows erases its bytes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from loaders import sql
from loaders.catalog import HISTORY, Source
from loaders.errors import FaultError, SettingError, unknown
from loaders.landing.extract import Settings
from loaders.landing.raw_table import RawTable
from starloom.common.domains import domain_modules
from starloom.common.errors import PUBLISHED_WITH_STALE_SOURCES, RunError
from starloom.common.progress import Progress
from starloom.history.health import Health
from starloom.outputs.exports import withdraw_exports
from starloom.setup import config_file
from starloom.setup.removal import Removal
from starloom.transform.dbt import Dbt
from starloom.transform.graph import ProjectGraph
from starloom.warehouse import erasure
from starloom.warehouse.base import Warehouse
from starloom.warehouse.local import DuckDBWarehouse
from starloom.warehouse.problems import TABLE as PROBLEMS
from starloom.warehouse.recovery import restore_working_file
from starloom.warehouse.relations import retire
from starloom.warehouse.state import BuildState
from starloom.warehouse.targets import open_warehouse
from starloom.warehouse.working_file import WorkingFile, database_of, open_working_file
from starloom.workspace import uploads
from starloom.workspace.config import KINDS
from starloom.workspace.folder import Workspace, domains_of


def plan_removal(workspace: Workspace, name: str, progress: Progress) -> Removal:
    """Finds what would go. It also takes a source that is out of starloom.yml already, and has left its tables."""
    listed = workspace.config.sources.by_name
    remaining = [other for other in listed if other != name]
    domains = domains_of(workspace.catalog, remaining)
    warehouse = open_warehouse(workspace)
    with workspace.locked(progress):
        restore_working_file(warehouse)
        source = workspace.catalog.get(name) or _unlisted_source(workspace, name)
        # If it has left starloom.yml already, the package would lack the models that read it.
        workspace.prepare(also_domains=filter(None, [source.domain]))
        # A domain's internal sources go with its last main one, but for the tables with rows about other sources.
        internal = (each for each in workspace.catalog.values() if each.domain_role == "internal")
        its_domain = [source.domain] if source.domain and source.domain_role == "main" else []
        ending = (each.name for each in internal if each.is_used_by(its_domain) and not each.is_used_by(domains))
        sources = [name, *ending]
        with open_working_file(workspace) as store:
            try:
                raw_rows = _raw_rows(warehouse, store, sources)
            except RunError as error:
                raise RunError("not_removed_from_target", name=name, cause=error.message) from None
            for raw, _ in _rows_about(workspace, store, f"!= {sql.text(name)}"):
                raw_rows.pop(raw.identifier, None)
            needs_a_publish = warehouse.is_published() or erasure.is_due(store) or bool(RawTable.all_loaded(store.db))
        known = {*listed, *workspace.project.sources, *(path.name for path in workspace.private.glob("removing/*"))}
        if not (name in known or raw_rows) or source.domain_role == "internal":
            raise SettingError(unknown("source", name, list(listed)))
        graph = ProjectGraph(Dbt(workspace, progress).graph.manifest, workspace.project, domains)
    read_as = sources if name in listed else [*sources, source.kind]
    fed = graph.below_sources(read_as, also_optionally=True)
    removal = Removal(
        workspace.folder,
        name,
        raw_rows,
        _own_files(workspace, name, graph, fed),
        uploads.files_of(workspace, name),
        sources_to_load=[name] if name in workspace.config.sources.with_included(remaining) else [],
        needs_a_publish=needs_a_publish,
        has_database_exports=any(export.url for export in workspace.config.exports),
    )
    # A domain's marts do without its supporting sources, and without one of several sources of a kind.
    if source.domain_role == "main":
        spared = graph.below_sources(workspace.config.sources.of_kind(source.kind).keys() - {name})
        its_tables = (node_id for node_id, table in graph.manifest.sources.items() if table.source_name == name)
        spared -= {node_id for table_id in its_tables for node_id in graph.edges[table_id]}
    else:
        main = (other for other in remaining if domains_of(workspace.catalog, [other]) == {source.domain})
        spared = graph.below_sources(list(main))
    _refuse_while_needed(workspace, removal, graph, graph.below_sources(read_as) - spared)
    dropped_models = set()
    for node in (node for node in graph.nodes if node.id in fed):
        table = node.relation.table(warehouse)
        if not node.is_in_use or _file_of(workspace, graph, node.id) in removal.files:
            removal.dropped.append(table)
            dropped_models.add(node.relation.model)
        elif not node.relation.is_derived:
            removal.own_histories.append(table)
        elif table.startswith("marts."):
            removal.rebuilt.append(table)
    removal.exports = [export for export in workspace.config.exports if export.model in dropped_models]
    return removal


def remove_source(removal: Removal, progress: Progress) -> None:
    """Does a removal, up to the publish. After a kill, the same command does the rest."""
    warehouse = open_warehouse(workspace := Workspace(removal.folder))
    with workspace.locked(progress), open_working_file(workspace) as store:
        warehouse.claim(store)
        # Without a publish, no export follows that would take its rows out of the tables that it shares.
        marts = removal.dropped_marts + ([] if removal.needs_a_publish else [*removal.rebuilt, PROBLEMS])
        state = BuildState(warehouse, store)
        withdraw_exports(state, [table.partition(".")[2] for table in marts], removal.exports)
        for module in domain_modules("loading").values():
            module.Steps(workspace, Settings(workspace.folder, workspace.hash_key), []).before_a_removal(state)
        removal.marker.parent.mkdir(exist_ok=True)
        removal.marker.touch()
        uploads.delete(workspace, removal.name)
        config_file.remove_source(workspace.folder, removal.name, {export.model for export in removal.exports})
        erasure.set_due(store, removal.needs_a_publish)
        health = Health(workspace)
        health.forget_tables(removal.raw_rows)
        health.record_load([removal.name], [], [])
        # After a change of target, the working file still has what dbt built in it.
        for place in {type(each): each for each in (DuckDBWarehouse(workspace), warehouse)}.values():
            for table in removal.dropped:
                retire(place, store, table)
        erasure.drop_raw_tables(warehouse, store, removal.raw_rows)
        with store.transaction():
            for raw, condition in _rows_about(workspace, store, f"= {sql.text(removal.name)}"):
                store.db.execute(f"delete from {raw.rows} where {condition}")
                erasure.mark_as_rewritten(raw)
        store.set_state(database_of(removal.name), None)
        if not warehouse.builds_in_working_file:
            workspace.published_file.unlink(missing_ok=True)
        # The models go first, since dbt cannot parse one whose source is gone.
        for path in reversed(removal.files):
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()


@contextmanager
def finishing(removal: Removal) -> Iterator[None]:
    """Wraps the run that publishes and exports a removal. If that fails, the error says what is left."""
    try:
        yield
    except FaultError as error:
        if error.exit_code == PUBLISHED_WITH_STALE_SOURCES:
            raise
        raise RunError("removal_unfinished", name=removal.name, cause=error.message) from None
    removal.marker.unlink(missing_ok=True)


def _unlisted_source(workspace: Workspace, name: str) -> Source:
    """A source that nothing describes any longer. If it was a copy of a built-in one, its raw tables show that."""
    with open_working_file(workspace) as store:
        loaded = RawTable.all_loaded(store.db)
    copies = (workspace.catalog[kind].copied_as(name) for kind in KINDS)
    return next((each for each in copies if all(t.identifier in loaded for t in each.tables)), Source(name, ()))


def _raw_rows(warehouse: Warehouse, store: WorkingFile, sources: list[str]) -> dict[str, int]:
    """A server can have tables that the working file lacks, if that was lost or restored."""
    prefixes = tuple(f"{source}__" for source in sources)
    rows = {name: raw.count() for name, raw in RawTable.all_loaded(store.db).items() if name.startswith(prefixes)}
    for name in warehouse.relations_in(store, "raw").keys() - rows.keys():
        if name.startswith(prefixes) and not name.endswith(erasure.RAW_SUFFIXES):
            [(rows[name],)] = warehouse.run_sql(store, f"select count(*) from {warehouse.table(f'raw.{name}')}")
    return dict(sorted(rows.items()))


def _rows_about(workspace: Workspace, store: WorkingFile, comparison: str) -> Iterator[tuple[RawTable, str]]:
    """The raw tables with rows whose `source_column` passes a comparison, each with the condition for those rows."""
    loaded = RawTable.all_loaded(store.db)
    for table in (table for source in workspace.catalog.values() for table in source.tables):
        for name in loaded.keys() & {table.identifier, table.identifier + HISTORY}:
            if table.source_column and (raw := loaded[name]).has_values(table.source_column):
                condition = f"{sql.name(table.source_column)} {comparison}"
                if raw.scalar(f"select count(*) from {raw.rows} where {condition}"):
                    yield raw, condition


def _file_of(workspace: Workspace, graph: ProjectGraph, node_id: str) -> Path | None:
    """The file of a node, if that is in the workspace's own project."""
    node = graph.described(node_id)
    is_own = node.package_name == workspace.project.settings["name"]
    return workspace.folder / node.original_file_path if is_own else None


def _own_files(workspace: Workspace, name: str, graph: ProjectGraph, fed: Collection[str]) -> list[Path]:
    """The files that `add` writes for a source, and any YAML beside them that describes nothing else."""
    folder = workspace.project.folders("model")[0] / "staging" / name
    if workspace.project.is_starloom_itself or name not in workspace.project.sources:
        return []
    paths = (_file_of(workspace, graph, node_id) for node_id in fed)
    models = sorted({path for path in paths if path and path.parent == folder and path.match(f"stg_{name}__*.sql")})
    names = {name, *(path.stem for path in models)}

    def describes_nothing_else(path: Path) -> bool:
        sections = (yaml.safe_load(path.read_bytes()) or {}).values()
        return all(entry.get("name") in names for section in sections if isinstance(section, list) for entry in section)

    return [*filter(describes_nothing_else, sorted(folder.glob("*.y*ml"))), *models]


def _refuse_while_needed(workspace: Workspace, removal: Removal, graph: ProjectGraph, fed: Collection[str]) -> None:
    """A test of Starloom's marts needs no source, since it passes on no rows or is no longer run."""
    needing = sorted(
        node.name
        for node in map(graph.described, fed)
        if node.package_name != "starloom"
        and _file_of(workspace, graph, node.unique_id) not in removal.files
        and (removal.files or node.resource_type in ("model", "snapshot"))
    )
    if needing:
        raise SettingError("source_still_read", name=removal.name, readers=needing)
