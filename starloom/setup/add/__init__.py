"""`starloom add`: looks at a database, a backup or a file, and writes the YAML and SQL that load it."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from loaders.backups.files import find_backups
from loaders.catalog import Source, Table
from loaders.databases.reader import NotFoundError
from loaders.errors import LoadError, SettingError
from loaders.landing.extract import Settings
from loaders.options import FileOptions, SourceOptions
from loaders.table_options import with_table_options
from starloom.setup import config_file
from starloom.setup.add import entry, writing
from starloom.setup.add.databases import database_tables
from starloom.setup.add.files import file_tables
from starloom.setup.add.names import named, snake
from starloom.setup.add.preview import Preview, preview
from starloom.workspace.config import FILE_NAME, expand
from starloom.workspace.folder import INTERNAL_SOURCES, Workspace
from starloom.workspace.gitignore import keep_out_of_git
from starloom.workspace.project import starloom_project
from starloom.workspace.readers import open_reader, reads_backups

SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


@dataclass
class Added:
    """What `add` did, for the command or the console to show."""

    undescribed: Source
    """The source with only those tables that still need their YAML and their staging models."""
    written: list[str] = field(default_factory=list)
    previews: list[Preview] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def add_source(workspace: Workspace, name: str, where: str, tables: list[str], *, write: bool = True) -> Added:
    """Adds the source at a URL or a path, or more tables of it. Without `write`, it only previews."""
    if name != snake(name, "source") or name in INTERNAL_SOURCES:
        raise SettingError("A source needs a name of its own, in lower case with underscores, such as stock_levels.")
    if name == "rates":
        raise SettingError("Give rates in starloom.yml, under sources.rates: path, url or fixed.")
    if "://" not in where and where.lower().endswith(SQLITE_SUFFIXES):
        where = f"sqlite:///{where}"
    located = expand(where, "The address")
    key = "url" if "://" in located else "path"
    stored, variable = entry.without_password(name, where) if key == "url" else (where, None)
    existing = workspace.config.sources.by_name.get(name)
    if existing and getattr(existing, key, None) != stored:
        raise SettingError(f"{FILE_NAME} has a source {name} with another address. Edit it there, or use a new name.")

    options = existing.model_copy(update={key: located}) if existing else SourceOptions.model_validate({key: located})
    assert isinstance(options, SourceOptions)
    added = look_at(workspace, name, options, tables)
    if write:
        added.written = describe(workspace, added)
        if not existing:
            config_file.add_source(workspace.folder, name, {key: stored})
            added.written.append(FILE_NAME)
        Workspace(workspace.folder).prepare()
        # A backup holds all that is never copied, such as passwords.
        for backup in find_backups(workspace.folder, located) if key == "path" else []:
            keep_out_of_git(workspace.folder, (workspace.folder / backup).resolve())
    if variable:
        added.notes.append(f"The password is not stored. Before `starloom run`, put {variable}='the password' in .env.")
    return added


def look_at(workspace: Workspace, name: str, options: SourceOptions, tables: list[str]) -> Added:
    """Finds the wanted tables, or all, and previews them. It writes nothing, and so needs no lock."""
    known, added = known_source(workspace, name, options), Added(Source(name, ()))
    is_database = bool(options.url) or reads_backups(known, options, workspace.folder)
    if known.domain and workspace.described_sources[name] == starloom_project().sources.get(name):
        added.notes.append(f"Starloom has models for {name} already, so only its address is needed.")
        try:
            added.previews = preview_source(workspace, known, options)
        except LoadError as error:
            if is_database and not isinstance(error, NotFoundError):
                raise
            raise LoadError(
                f"{error}\nThe name {name} is that of a source in Starloom's {known.domain} models, which expect these"
                f" tables and columns. For other data choose another name, such as our_{name}."
            ) from None
        return added

    if is_database:
        old_names = {table.source_name for table in known.tables}
        found = database_tables(name, options, preview_settings(workspace), tables, added.notes)
        new = [table for table in found if table.source_name not in old_names]
    else:
        new = file_tables(known, options, preview_settings(workspace), tables)
    if not new and name not in workspace.config.sources.by_name:
        # It was taken out of starloom.yml, and has left its YAML and its models.
        added.previews = preview_source(workspace, known, options)
        return added
    added.undescribed = Source(name, _named(known, new, tables, added.notes))
    # What a file's new tables leave out depends on what its old ones read.
    added.previews = preview_source(workspace, added.undescribed, options, () if is_database else known.tables)
    return added


def describe(workspace: Workspace, added: Added) -> list[str]:
    """Writes the YAML and the staging models of the new tables. Returns the paths."""
    return writing.write_source(workspace.project, added.undescribed) if added.undescribed.tables else []


def known_source(workspace: Workspace, name: str, options: FileOptions) -> Source:
    """A source as it is described so far, under the user's names. One that is new has no tables."""
    described = workspace.described_sources.get(name)
    return with_table_options(described, options.tables) if described else Source(name, ())


def preview_source(
    workspace: Workspace, source: Source, options: FileOptions, other_tables: tuple[Table, ...] = ()
) -> list[Preview]:
    """Reads each of a source's tables. Of one of Starloom's own sources, only the first is shown."""
    whole = replace(source, tables=other_tables + source.tables)
    with closing(open_reader(whole, options, preview_settings(workspace))) as reader:
        previews = [preview(reader, table) for table in source.tables]
    if source.format and not previews[0].rows:
        raise LoadError(f"{options.path} has no MT940 or camt.053 statement that can be read.")
    return previews[:1] if source.domain else previews


def preview_settings(workspace: Workspace) -> Settings:
    return Settings(workspace.folder, hash_key="0")


def _named(known: Source, new: Sequence[Table], wanted: list[str], notes: list[str]) -> tuple[Table, ...]:
    """A source's new tables, under their names in the warehouse."""
    if not new:
        raise SettingError(
            f"{known.name} has {'those tables' if wanted else 'all its tables'} already."
            f" To copy a new column, add it to _{known.name}__sources.yml and to the table's staging model."
        )
    if not (tables := tuple(named(new, taken={table.name for table in known.tables}, notes=notes))):
        raise LoadError(f"Every column of {known.name} looks like a secret, so there is nothing to add.")
    return tables
