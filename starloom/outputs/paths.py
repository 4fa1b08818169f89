"""Where an export, the report or the docs may be written: never over a file in use."""

from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from loaders.errors import SettingError
from loaders.globs import with_any_case_ending
from loaders.urls import parse_url
from starloom.workspace.config import FILE_NAME, expand
from starloom.workspace.folder import Workspace
from starloom.workspace.project import DBT_SUFFIXES, RESOURCE_KINDS, SETTINGS_FILES

NEEDED_FILES = (FILE_NAME, *SETTINGS_FILES, "packages.yml", "dependencies.yml", ".gitignore", ".env")


def resolved(workspace: Workspace, path: str | Path) -> Path:
    return (workspace.folder / Path(path).expanduser()).resolve()


def check_output_path(workspace: Workspace, path: str | Path, setting: str) -> None:
    """Refuses a path that a source would read, or that Starloom or dbt needs. `setting` is where the user gave it."""
    file, project = resolved(workspace, path), workspace.project
    for name, pattern in _source_patterns(workspace):
        if file == pattern or _matches(file.parts, Path(with_any_case_ending(str(pattern))).parts):
            raise SettingError("output_is_a_source", setting=setting, path=path, source=name)
    published = workspace.published_file
    needed = {resolved(workspace, name) for name in (*NEEDED_FILES, published, f"{published}.wal")}
    dbt_folders = [folder.resolve() for kind in RESOURCE_KINDS for folder in project.folders(kind)]
    is_read_by_dbt = file.suffix.lower() in DBT_SUFFIXES and any(map(file.is_relative_to, dbt_folders))
    if file in needed or is_read_by_dbt or file.is_relative_to(workspace.private.resolve()):
        raise SettingError("output_is_needed", setting=setting, path=path)


def check_page_path(workspace: Workspace, path: Path) -> None:
    """The same for the report or the docs, which may not take the place of an export either."""
    check_output_path(workspace, path, "--output")
    exported = {resolved(workspace, export.path) for export in workspace.config.exports if export.path}
    if resolved(workspace, path) in exported:
        raise SettingError("output_is_an_export", path=path)


def _source_patterns(workspace: Workspace) -> Iterator[tuple[str, Path]]:
    """The path or glob of each source that is files or SQLite. One whose variable is not set is left out."""
    for name, options in workspace.config.sources.by_name.items():
        with suppress(SettingError):
            address = expand(options.path or getattr(options, "url", None) or "", name)
            if options.path:
                yield name, resolved(workspace, address)
            elif (url := parse_url(address)) and url.kind == "sqlite":
                yield name, resolved(workspace, url.database)


def _matches(parts: tuple[str, ...], pattern: tuple[str, ...]) -> bool:
    """Whether a path, which need not exist yet, fits a glob in which ** stands for any number of folders."""
    if not pattern:
        return not parts
    if pattern[0] == "**":
        return any(_matches(parts[skipped:], pattern[1:]) for skipped in range(len(parts) + 1))
    # A folder above the workspace may have brackets in its name.
    fits = bool(parts) and (parts[0] == pattern[0] or fnmatchcase(parts[0], pattern[0]))
    return fits and _matches(parts[1:], pattern[1:])
