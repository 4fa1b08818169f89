"""The names that a user's project and its packages have taken.

They are read from the text of the files, since dbt cannot parse a project while two of its tables have one name.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from starloom.workspace.project import Project

LAYERS = ("staging", "intermediate", "audit")
"""The folders that are schemas, as in macros/schemas.sql. Any other model is a mart."""
SNAPSHOT_BLOCK = re.compile(r"\{%-?\s*snapshot\s+(\w+)")
CONFIG_CALL = re.compile(r"\bconfig\s*\(.*?\)\s*-?\}\}", re.DOTALL)
ALIAS, SCHEMA = (re.compile(rf"""\b{key}['"]?\s*[=:]\s*['"]?(\w+)""") for key in ("alias", "(?:target_)?schema"))


@dataclass
class OwnNames:
    nodes: set[str] = field(default_factory=set)
    """The names of its models, seeds and snapshots."""
    tables: set[tuple[str | None, str]] = field(default_factory=set)
    """Their tables, as (schema, name). The schema is None where the file does not settle it."""
    source_tables: set[tuple[str, str]] = field(default_factory=set)
    """The tables of its sources, as (source, table)."""
    semantic: set[str] = field(default_factory=set)
    """The names of its metrics, semantic models and measures."""
    has_time_spine: bool = False

    def has_table(self, schema: str, name: str) -> bool:
        return bool({(schema, name), (None, name)} & self.tables)


def layer_of(path: Path) -> str:
    """The schema that a model gets by its path under the folder of models."""
    return path.parts[0] if path.parts[0] in LAYERS else "marts"


def read_own_names(workspace_project: Project) -> OwnNames:
    names = OwnNames()
    for project in workspace_project.with_packages:
        _add_files(names, project)
        in_yaml = [*project.declared("snapshots"), *(each for each in project.declared("models") if "versions" in each)]
        names.nodes |= {str(entry.get("name")).lower() for entry in in_yaml}
        names.tables |= {(None, str(entry.get("name")).lower()) for entry in in_yaml}
        names.tables |= {(None, alias) for alias in ALIAS.findall(str(project.settings).lower())}
        for source in project.declared("sources"):
            tables = (table for table in source.get("tables") or [] if isinstance(table, dict))
            names.source_tables |= {(str(source.get("name")), str(table.get("name"))) for table in tables}
        names.semantic |= semantic_names(project)
        names.has_time_spine |= any("time_spine" in model for model in project.declared("models"))
    names.has_time_spine |= "metricflow_time_spine" in names.nodes
    return names


def semantic_names(project: Project) -> set[str]:
    models = project.declared("semantic_models")
    measures = (each for model in models for each in model.get("measures") or [] if isinstance(each, dict))
    return {str(entry.get("name")) for entry in (*models, *measures, *project.declared("metrics"))}


def _add_files(names: OwnNames, project: Project) -> None:
    kinds = ("model", "seed", "snapshot")
    texts = {
        path: "" if path.suffix == ".csv" else path.read_text("utf-8", "replace").lower()
        for path in project.files(*kinds)
    }
    configs = [str(project.settings), *(str(project.declared(f"{kind}s")) for kind in kinds)]
    sets_schemas_elsewhere = any(map(SCHEMA.search, configs))
    folders = [folder for kind in kinds for folder in project.folders(kind)]
    for path, text in texts.items():
        if path.suffix in (".yml", ".yaml"):
            names.tables |= {(None, alias) for alias in ALIAS.findall(text)}
        elif path.suffix in (".sql", ".py", ".csv"):
            nodes = SNAPSHOT_BLOCK.findall(text) or [path.stem.lower()]
            config = " ".join(CONFIG_CALL.findall(text))
            inside = next(path.relative_to(folder) for folder in folders if path.is_relative_to(folder))
            schema = next(iter(SCHEMA.findall(config)), None if sets_schemas_elsewhere else layer_of(inside))
            names.nodes.update(nodes)
            names.tables |= {(schema, name) for name in ALIAS.findall(config) or nodes}
