"""`starloom remove`: takes a source out of a workspace. The publish that follows erases its bytes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from loaders.backups.reader import MEMORY_FOLDER
from loaders.errors import SettingError, unknown
from loaders.landing.raw_table import RawTable
from starloom.common.progress import Progress
from starloom.history.health import Health
from starloom.outputs.exports import withdraw_exports
from starloom.setup import config_file
from starloom.transform.dbt import Dbt
from starloom.transform.graph import ProjectGraph
from starloom.warehouse import erasure
from starloom.warehouse.local import DuckDBWarehouse
from starloom.warehouse.recovery import restore_working_file
from starloom.warehouse.relations import retire
from starloom.warehouse.state import BuildState
from starloom.warehouse.targets import open_warehouse
from starloom.warehouse.working_file import database_of, open_working_file
from starloom.workspace import uploads
from starloom.workspace.config import FILE_NAME
from starloom.workspace.export_options import Export
from starloom.workspace.folder import INTERNAL_SOURCES, SUPPORTING_SOURCES, Workspace, domains_of


@dataclass
class Removal:
    """What goes with a source."""

    workspace: Workspace
    name: str
    raw_rows: dict[str, int]
    """The number of rows in each of its raw tables."""
    files: list[Path]
    """Its YAML and its staging models, if it is a source of the user's."""
    dropped: list[str] = field(default_factory=list)
    """The tables and views that nothing else feeds."""
    rebuilt: list[str] = field(default_factory=list)
    """The marts that other sources feed too."""
    exports: list[Export] = field(default_factory=list)
    """The exports of dropped models."""

    @property
    def erased(self) -> list[str]:
        """A line for each thing that goes."""
        marts = [table for table in self.dropped if table.startswith("marts.")]
        has_database_exports = any(export.url for export in self.workspace.config.exports)
        exports = (f"to {export.path}" if export.path else f"of {export.model}" for export in self.exports)
        return [
            *(f"raw.{table}, with {rows:,} rows" for table, rows in self.raw_rows.items() if rows),
            *marts,
            *(f"what it adds to {table}" for table in self.rebuilt),
            "its problems",
            *(["what was exported of it to a database"] if has_database_exports else []),
            *(str(path.relative_to(self.workspace.folder)) for path in self.files),
            *(f"the upload {path.name}" for path in uploads.files_of(self.workspace, self.name)),
            f"its lines in {FILE_NAME}" + "".join(f", and the export {export}" for export in exports),
        ]

    @property
    def kept(self) -> list[str]:
        return ["The source itself stays, and so do exported files, reports and .env."]

    @property
    def needs_a_publish(self) -> bool:
        return self.workspace.working_file.exists()

    @property
    def sources_to_load(self) -> list[str]:
        """A shop always has the packaged rates."""
        return ["rates"] if self.name == "rates" and self.workspace.config.sources.opencart else []


def plan_removal(workspace: Workspace, name: str, progress: Progress) -> Removal:
    """Finds what would go. It also takes a source that is out of starloom.yml already, and has left its tables."""
    with workspace.locked(progress):
        workspace.prepare()
        restore_working_file(open_warehouse(workspace))
        sources = [name, "settings"] if name == "opencart" else [name]
        raw_rows = _raw_rows(workspace, sources)
        is_known = name in workspace.config.sources.by_name or name in workspace.project.sources or raw_rows
        if not is_known or name in INTERNAL_SOURCES:
            raise SettingError(unknown("source", name, list(workspace.config.sources.by_name)))
        manifest = Dbt(workspace, progress).graph.manifest

    remaining = [other for other in workspace.config.sources.by_name if other != name]
    graph = ProjectGraph(manifest, domains_of(workspace.catalog, remaining))
    fed = graph.below_sources(sources)
    removal = Removal(workspace, name, raw_rows, _own_files(workspace, name, graph, fed))
    # The shop's marts do without the owner's rates or costs.
    spared = graph.below_sources(["opencart"]) if name in SUPPORTING_SOURCES and "opencart" in remaining else set()
    _refuse_while_needed(removal, graph, fed - spared)

    warehouse, dropped_models = open_warehouse(workspace), set()
    for node in (node for node in graph.nodes if node.id in fed):
        table = node.relation.table(warehouse)
        if not node.is_in_use or _file_of(workspace, graph, node.id) in removal.files:
            removal.dropped.append(table)
            dropped_models.add(node.relation.model)
        elif table.startswith("marts."):
            removal.rebuilt.append(table)
    removal.exports = [export for export in workspace.config.exports if export.model in dropped_models]
    return removal


def remove_source(removal: Removal, progress: Progress) -> None:
    """Does a removal. After a kill, the same command does the rest."""
    workspace, warehouse = removal.workspace, open_warehouse(removal.workspace)
    with workspace.locked(progress):
        if workspace.working_file.exists():
            with open_working_file(workspace) as store:
                withdraw_exports(BuildState(warehouse, store), removal.exports)
        uploads.delete(workspace, removal.name)
        _edit_the_config(removal)
        if workspace.working_file.exists():
            with open_working_file(workspace) as store:
                erasure.set_due(store)
                # After a change of target, the working file still has what dbt built in it.
                for place in {type(each): each for each in (DuckDBWarehouse(workspace), warehouse)}.values():
                    for table in removal.dropped:
                        retire(place, store, table)
                erasure.drop_raw_tables(warehouse, store, removal.raw_rows)
                store.set_state(database_of(removal.name), None)
            if not warehouse.builds_in_working_file:
                workspace.published_file.unlink(missing_ok=True)
        (workspace.folder / MEMORY_FOLDER / f"{removal.name}.json").unlink(missing_ok=True)
        health = Health(workspace)
        health.forget_tables(removal.raw_rows)
        health.record_load([removal.name], [], [])
        for path in removal.files:
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()


def _edit_the_config(removal: Removal) -> None:
    models = {export.model for export in removal.exports}
    with config_file.editing(removal.workspace.folder) as config:
        config_file.remove_source(config, removal.name, [export.path for export in removal.exports if export.path])
        for entry in [entry for entry in config.get("exports") or [] if entry.get("model") in models]:
            config["exports"].remove(entry)


def _raw_rows(workspace: Workspace, sources: list[str]) -> dict[str, int]:
    if not workspace.working_file.exists():
        return {}
    prefixes = tuple(f"{source}__" for source in sources)
    with open_working_file(workspace) as store:
        loaded = RawTable.all_loaded(store.db)
        return {name: loaded[name].count() for name in sorted(loaded) if name.startswith(prefixes)}


def _file_of(workspace: Workspace, graph: ProjectGraph, node_id: str) -> Path | None:
    """The file of a node, if that is in the workspace's own project."""
    node = graph.described(node_id)
    return (
        workspace.folder / node.original_file_path if node.package_name == workspace.project.settings["name"] else None
    )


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


def _refuse_while_needed(removal: Removal, graph: ProjectGraph, fed: Collection[str]) -> None:
    """A test of Starloom's marts needs no source, since it passes on no rows or is no longer run."""
    needing = sorted(
        node.name
        for node in map(graph.described, fed)
        if node.package_name != "starloom"
        and _file_of(removal.workspace, graph, node.unique_id) not in removal.files
        and (removal.files or node.resource_type in ("model", "snapshot"))
    )
    if needing:
        raise SettingError(
            f"These of yours read {removal.name}: {', '.join(needing)}. Change or delete them, and then remove it."
        )
