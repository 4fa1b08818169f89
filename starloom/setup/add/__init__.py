"""`starloom add`: looks at a database, a backup or a file, and writes the YAML and SQL that load it."""

import re

from loaders.errors import SettingError
from loaders.messages import Message
from loaders.urls import URL_PARTS, parse_url
from starloom.setup.add.databases import kind_of_database
from starloom.setup.add.names import snake
from starloom.setup.add.plan import SourcePlan
from starloom.workspace.config import expand
from starloom.workspace.folder import Workspace, reserved_names

SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")
PASSWORD_OPTION = re.compile(r"[?&;](?i:\w*password|passwd|pwd)=([^&;]+)")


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
    stored, variable = without_password(name, where) if key == "url" else (where, None)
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


def without_password(name: str, url: str) -> tuple[str, str | None]:
    """The URL with a variable for any literal password, and the name of that variable if one was put in."""
    variable = f"{name.upper()}_PASSWORD"
    if re.search(r"(?i)(pwd|password)%3D", url):
        raise SettingError("password_inside_option")
    if url.count("@") > 1 and "${" not in url and not parse_url(url):
        raise SettingError("not_a_url", source=name)
    start, end = parts.span("password") if (parts := URL_PARTS.match(url)) else (-1, -1)
    spans = [(start, end), *(option.span(1) for option in PASSWORD_OPTION.finditer(url, end))]
    literals = [(start, end) for start, end in spans if not re.fullmatch(r"(\$\{\w+\})?", url[start:end])]
    # From the end, so that a replacement does not move the spans that are still to come.
    for start, end in reversed(literals):
        url = url[:start] + "${" + variable + "}" + url[end:]
    return url, variable if literals else None
