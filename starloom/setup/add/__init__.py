"""`starloom add`: looks at a database, a backup or a file, and writes the YAML and SQL that load it."""

from loaders.errors import SettingError
from loaders.messages import Message
from starloom.setup.add import entry
from starloom.setup.add.databases import kind_of_database
from starloom.setup.add.names import snake
from starloom.setup.add.plan import SourcePlan
from starloom.workspace.config import expand
from starloom.workspace.folder import Workspace, reserved_names

SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


def add_source(workspace: Workspace, name: str, where: str, tables: list[str], *, write: bool = True) -> SourcePlan:
    """Adds the source at a URL or a path, or more tables of it. Without `write`, it only previews.

    The caller holds the workspace's lock.
    """
    if (source := workspace.described_sources.get(name)) and source.domain_role == "included":
        raise SettingError("source_is_included", name=name)
    if name != snake(name, "source") or name in reserved_names():
        raise SettingError("source_name_invalid")
    if "://" not in where and where.lower().endswith(SQLITE_SUFFIXES):
        where = f"sqlite:///{where}"
    key = "url" if "://" in expand(where, "The address") else "path"
    stored, variable = entry.without_password(name, where) if key == "url" else (where, None)
    existing = workspace.config.sources.by_name.get(name)
    if existing and getattr(existing, key, None) != stored:
        raise SettingError("source_has_another_address", name=name)
    plan = SourcePlan(workspace, name, {key: where}, holds_the_lock=True)
    if not source and not tables and plan.is_database and (kind := kind_of_database(name, plan.options, plan.settings)):
        plan = SourcePlan(workspace, name, {"kind": kind, key: where}, holds_the_lock=True)
    plan.look(tables)
    if write:
        plan.describe(workspace)
        plan.save(workspace, {} if existing else plan.changes | {key: stored})
        Workspace(workspace.folder).prepare()
    if variable:
        plan.notes.append(Message("password_not_stored", variable=variable))
    return plan
