"""The plan to add or change a source. `starloom add` and the console both look at it first, and then save it."""

from contextlib import closing, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import duckdb

from loaders.backups.files import find_backups
from loaders.catalog import Source, Table
from loaders.errors import LoadError, NotFoundError, SettingError
from loaders.landing.extract import Reader, Settings
from loaders.landing.fingerprint import Fingerprint, hold_back_if_wrong
from loaders.messages import Message
from loaders.options import FileOptions, SourceOptions
from loaders.table_options import with_table_options
from starloom.setup import config_file
from starloom.setup.add import writing
from starloom.setup.add.contents import Contents, database_contents, file_contents
from starloom.setup.add.databases import database_tables
from starloom.setup.add.files import file_tables
from starloom.setup.add.names import named
from starloom.setup.add.preview import Preview, preview
from starloom.workspace.config import FILE_NAME, with_variables
from starloom.workspace.folder import Workspace
from starloom.workspace.gitignore import keep_out_of_git
from starloom.workspace.project import starloom_project
from starloom.workspace.readers import is_one_database, open_reader, reads_backups


@dataclass
class SourcePlan:
    """Making one reads starloom.yml, and `look` reads the source. Neither writes anything, or waits for the lock."""

    workspace: Workspace
    name: str
    changes: dict[Any, Any]
    """The changes to the source's entry in starloom.yml with which it is read."""
    holds_the_lock: bool = False
    """Whether its maker has the workspace's lock already, as the command has and the console has not."""
    new_tables: tuple[Table, ...] = ()
    """The tables that still need their YAML and their staging models."""
    previews: list[Preview] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    """The files that `save` wrote."""

    def __post_init__(self) -> None:
        self.config = config_file.config_after(self.workspace.folder, {"sources": {self.name: self.changes}})
        options = self.config.sources.by_name[self.name]
        workspace = Workspace(self.workspace.folder, self.config) if options.kind else self.workspace
        self.described = workspace.described_sources.get(self.name) or Source(self.name, ())
        if self.described.path_table:
            self.described = self.described.only(self.described.path_table)
            options = options.model_copy(update={"url": None})
        self.source = with_table_options(self.described, options.tables)
        """The source as it is described so far, under the user's names. One that is new has no tables."""
        self.options: FileOptions = with_variables(self.name, options)
        self.settings = Settings(self.workspace.folder, hash_key="0")

    @property
    def is_database(self) -> bool:
        return not self.options.path or reads_backups(self.source, self.options, self.workspace.folder)

    @cached_property
    def contents(self) -> Contents:
        return (database_contents if self.is_database else file_contents)(self.source, self.options, self.settings)

    def look(self, wanted: list[str]) -> None:
        """Finds the wanted tables, or all that the source lacks so far, and previews them."""
        source, options = self.source, self.options
        assert isinstance(options, SourceOptions)
        if source.copy_of or (source.domain and self.described == starloom_project().sources.get(self.name)):
            if self._fits_the_built_in():
                return
            source = self.source = Source(self.name, ())
        old_tables = source.tables + source.switched_off
        if self.is_database:
            old_names = {table.source_name for table in old_tables}
            found = database_tables(self.name, options, self.settings, wanted, self.notes)
            new = [table for table in found if table.source_name not in old_names]
        else:
            new = file_tables(source, options, self.settings, wanted)
        if not new and self.name in self.workspace.config.sources.by_name:
            raise SettingError("has_those_tables" if wanted else "has_all_tables", source=self.name)
        self.new_tables = tuple(named(new, taken={table.name for table in old_tables}, notes=self.notes))
        if new and not self.new_tables:
            raise LoadError("only_secrets", source=self.name)
        # With nothing new, it was taken out of starloom.yml, and has left its YAML and its models.
        self.preview()

    def preview(self) -> None:
        """Reads the new tables, or with none all. Of Starloom's own, it shows the renamed ones or one with rows."""
        # What a file's new tables leave out depends on what its old ones read.
        old_tables = () if self.new_tables and self.is_database else self.source.tables
        whole = replace(self.source, tables=old_tables + self.new_tables)
        with closing(open_reader(whole, self.options, self.settings)) as reader:
            previews = [preview(reader, table) for table in self.new_tables or old_tables]
            if self.name not in self.workspace.config.source_names:
                self._refuse_a_double(reader)
            if reader.file and not self.new_tables:
                self.notes.append(self._compared_with_loaded(reader.file, Fingerprint.read(reader, whole)))
        if self.source.format and not previews[0].rows:
            raise LoadError("no_file_of_its_format", file=self.options.path, expected=self.source.labels.file)
        if self.source.domain and not self.new_tables:
            # An optional column under another title, such as the day from which a price holds, would be lost unseen.
            for table in (each.table for each in previews if each.rows and not self.source.has_fixed_names):
                if (titles := self.contents.unread(table)) and (columns := self.contents.lacking(table)):
                    self.notes.append(Message("titles_not_read", table=table, titles=titles, columns=columns))
            renamed = [each for each in previews if each.table.name in self.options.tables]
            previews = renamed or [max(previews, key=lambda each: bool(each.rows))]
        self.previews = previews

    def describe(self, workspace: Workspace) -> None:
        """Writes the YAML and the staging models of the new tables, unless somebody has since the look."""
        described = workspace.project.sources.get(self.name) or Source(self.name, ())
        if not {table.name for table in self.new_tables} <= {table.name for table in described.tables}:
            self.written += writing.write_source(workspace.project, Source(self.name, self.new_tables))

    def save(self, workspace: Workspace, changes: dict[Any, Any]) -> None:
        """Follows `describe`, and writes the source's entry. These `changes` hold no password, and no draft's path."""
        if self.name not in workspace.config.source_names:
            config_file.add_source(workspace.folder, self.name, changes)
            self.written.append(FILE_NAME)
        elif changes:
            config_file.change(workspace.folder, {"sources": {self.name: changes}})
        # A backup holds all that is never copied, such as passwords.
        for backup in find_backups(workspace.folder, self.options.path) if self.options.path else []:
            keep_out_of_git(workspace.folder, (workspace.folder / backup).resolve())

    def _refuse_a_double(self, reader: Reader) -> None:
        """Refuses a database that another source of its kind reads. One that is out of reach is left to the load."""
        for name, options in self.workspace.config.sources.of_kind(self.source.kind).items():
            other = self.workspace.catalog[name]
            try:
                with closing(open_reader(other, with_variables(name, options), self.settings)) as others_reader:
                    ours = Fingerprint.read(others_reader, other)
            except (LoadError, SettingError, OSError):
                continue
            if is_one_database(ours, Fingerprint.read(reader, self.source)):
                raise SettingError(
                    "source_is_a_double", name=self.name, other=name, kind=other.kind, label=other.labels.kind
                )

    def _compared_with_loaded(self, file: str, theirs: Fingerprint) -> Message:
        """What a backup has, and why its load would be held back, if it would."""
        note = Message("backup_has", file=file, rows=theirs.summary)
        if not self.workspace.working_file.exists():
            return note
        with nullcontext(True) if self.holds_the_lock else self.workspace.if_idle() as is_idle:
            if not is_idle:
                return Message("backup_not_compared", note=note)
            try:
                with duckdb.connect(self.workspace.working_file, read_only=True) as db:
                    hold_back_if_wrong(db, self.source, theirs, file)
            except LoadError as error:
                return Message("backup_would_be_held_back", objection=error.message.facts["objection"])
        return note

    def _fits_the_built_in(self) -> bool:
        """Previews it as Starloom's source. Other tables are refused, unless the user's own can take the name."""
        source = self.source
        try:
            self.preview()
        except LoadError as error:
            if source.copy_of or (self.is_database and not isinstance(error, NotFoundError)):
                raise
            facts = {"cause": error.message, "name": self.name, "domain": source.domain}
            if not source.has_common_name or not self.holds_the_lock or self.name in self.workspace.config.source_names:
                raise LoadError("built_in_shape_expected", **facts) from None
            self.notes.append(Message("added_as_own_source", **facts))
            return False
        code = "source_is_of_a_kind" if source.copy_of else "source_is_built_in"
        self.notes.insert(0, Message(code, source=self.name, kind=source.kind))
        return True
