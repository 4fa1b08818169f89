"""A source that is being added or changed in the console. It is read and shown first, and saved only when asked."""

from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from loaders.backups.files import BACKUP
from loaders.catalog import Source
from loaders.databases.reader import DatabaseReader
from loaders.errors import LoadError, SettingError
from loaders.files.folder import find_files
from loaders.files.formats import open_sheets
from loaders.options import FileOptions, SourceOptions
from starloom.server.database_address import DatabaseAddress
from starloom.setup import add, config_file, passwords
from starloom.workspace import uploads
from starloom.workspace.config import with_variables
from starloom.workspace.folder import Workspace
from starloom.workspace.readers import open_reader, reads_backups

Purpose = Literal["add", "replace", "extend"]
"""A new source, a new file or address for one that is there, or more of its tables."""

MOST_TABLES_UNASKED = 10
"""A database with more tables than this has none ticked at first."""
# The keys of a source that apply only to one kind of origin.
SPREADSHEET_KEYS = ("sheet", "decimal", "date_format")
DATABASE_KEYS = ("url", "changes", "overlap", "checksum_every", "timeout")


@dataclass
class Draft:
    name: str
    purpose: Purpose
    address: DatabaseAddress | None = None
    files: list[Path] = field(default_factory=list)
    settings: dict[Any, Any] = field(default_factory=dict)
    """What the owner has answered so far, such as the order of dates, as changes to the source's entry."""
    choices: dict[str, bool] | None = None
    """The tables or sheets that can be added, each with whether it is ticked."""
    found: add.Added | None = None
    failure: str = ""
    is_saved: bool = False

    @property
    def ticked(self) -> list[str]:
        return [name for name, is_ticked in (self.choices or {}).items() if is_ticked]

    def source(self, workspace: Workspace) -> Source:
        return add.known_source(workspace, self.name, self._options(workspace))

    def look(self, workspace: Workspace) -> None:
        """Reads the source as it would be. Afterwards there is `found`, or `failure`, or a choice to make."""
        self.found, self.failure = None, ""
        try:
            options, source = self._options(workspace), self.source(workspace)
            if self.purpose == "replace":
                source = source.only("file") if self.name == "rates" else source
                self.found = add.Added(Source(self.name, ()), previews=add.preview_source(workspace, source, options))
                return
            assert isinstance(options, SourceOptions)
            if self.choices is None and not source.domain:
                self.choices = _choices(workspace, source, options)
            if self.ticked or not self.choices:
                self.found = add.look_at(workspace, self.name, options, self.ticked)
        except (LoadError, SettingError) as error:
            self.failure = str(error)

    def check_name(self, workspace: Workspace) -> None:
        """Refuses to add a source under the name of another. The same database or file again is no other."""
        if self.purpose != "add" or self.name not in workspace.config.source_names:
            return
        if self.address:
            is_the_same = self.address == DatabaseAddress.of_source(workspace, self.name)
        else:
            is_the_same = all(uploads.has_copy(workspace, self.name, file) for file in self.files)
        if not is_the_same:
            raise SettingError("Another source has that name. Choose a new name, or change that source on its page.")

    def save(self, workspace: Workspace) -> None:
        """Stores the files or the password, describes any new tables, and writes the source's entry."""
        self.check_name(workspace)
        self._check_stored_password(workspace)
        if self.purpose != "add" and self.name not in workspace.config.source_names:
            raise SettingError("This source has been removed in the meantime.")
        assert self.found
        new_tables = {table.name for table in self.found.undescribed.tables}
        # Another browser may have added the same tables since they were previewed.
        if not new_tables <= {table.name for table in self.source(workspace).tables}:
            add.describe(workspace, self.found)
        origin = self._store_origin(workspace)
        if self.name in workspace.config.source_names:
            config_file.change(workspace.folder, {"sources": {self.name: self._changes(origin)}})
        else:
            config_file.add_source(workspace.folder, self.name, self._changes(origin))
        if origin:
            passwords.forget(workspace.folder, self.name, workspace.config.sources.url_of(self.name))
            uploads.delete(workspace, self.name, but=origin.get("path"))
        self.is_saved, self.address, self.found = True, None, None

    def _check_stored_password(self, workspace: Workspace) -> None:
        """Refuses to go on with the stored password if that has since become one for another server."""
        if self.address and self.address.stored_secret:
            stored = DatabaseAddress.of_source(workspace, self.name)
            if not stored or (stored.server, stored.stored_secret) != (self.address.server, self.address.stored_secret):
                raise SettingError("This source has been changed in the meantime. Start again from its page.")

    def _store_origin(self, workspace: Workspace) -> dict[str, str]:
        """Puts the password or the files where they stay. Returns the source's new `url` or `path`, if it has one."""
        if self.address:
            password = self.address.typed_password
            return {"url": self.address.url(password and passwords.store(workspace.folder, self.name, password))}
        if self.files and self.source(workspace).format:
            return {"path": uploads.accumulate(workspace, self.name, self.files)}
        return {"path": uploads.put(workspace, self.name, self.files[0])} if self.files else {}

    def _options(self, workspace: Workspace) -> FileOptions:
        """The source's options, with the draft's own database or files."""
        origin = {}
        if self.address:
            self._check_stored_password(workspace)
            origin = {"url": self.address.url()}
        elif self.files:
            # With a glob, a table is named after its source, and not after this month's file.
            origin = {"path": f"{self.files[0].parent.relative_to(workspace.folder)}/*"}
        config = config_file.config_after(workspace.folder, {"sources": {self.name: self._changes(origin)}})
        options = config.sources.by_name[self.name]
        return options if self.name == "rates" else with_variables(self.name, options)

    def _changes(self, origin: dict[str, str]) -> dict[Any, Any]:
        """The changes to the source's entry: its origin, its settings, and away with what fits another origin."""
        misfits: tuple[str, ...] = ()
        if self.address:
            misfits = ("path", "encoding", *SPREADSHEET_KEYS)
        elif self.files and self.name != "rates":
            misfits = (*DATABASE_KEYS, *(SPREADSHEET_KEYS if BACKUP.search(self.files[0].name) else ["prefix"]))
        return dict.fromkeys(misfits) | origin | self.settings


def _choices(workspace: Workspace, source: Source, options: SourceOptions) -> dict[str, bool]:
    """The tables of a database that are not copied yet, or the sheets of a workbook that has several."""
    if options.url or reads_backups(source, options, workspace.folder):
        reader = open_reader(Source(source.name, ()), options, add.preview_settings(workspace))
        assert isinstance(reader, DatabaseReader)
        with closing(reader), reader.errors():
            names = sorted(set(reader.default_names()) - {table.source_name for table in source.tables})
        return dict.fromkeys(names, len(names) <= MOST_TABLES_UNASKED)
    name, path = next(iter(find_files(workspace.folder, options.path or "").items()))
    sheets, _ = open_sheets(name, path, options.encoding)
    return {sheet.name: not sheet.hidden for sheet in sheets} if len(sheets) > 1 else {}
