"""A source that is being added or changed in the console. It is read and shown first, and saved only when asked."""

import secrets
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from loaders.backups.files import BACKUP
from loaders.catalog import Source
from loaders.errors import LoadError, SettingError
from loaders.messages import Message
from starloom.server.database_address import DatabaseAddress
from starloom.setup import passwords
from starloom.setup.add.contents import Contents
from starloom.setup.add.plan import SourcePlan
from starloom.workspace import uploads
from starloom.workspace.folder import Workspace, reserved_names

Purpose = Literal["add", "replace", "extend", "edit"]
"""A new source, a new file or address for one that is there, more of its tables, or other names for those."""

KEPT_SECONDS = 24 * 3600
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
    plan: SourcePlan | None = None
    """None once it is saved."""
    contents: Contents | None = None
    """What the owner can pick the names of its tables and columns from."""
    failure: Message | None = None

    @property
    def ticked(self) -> list[str]:
        return [name for name, is_ticked in (self.choices or {}).items() if is_ticked]

    def look(self, workspace: Workspace, answers: dict[str, Any] | None = None) -> None:
        """Reads the source as it would be. Afterwards its plan has previews, or there is a failure or a choice."""
        self._check_stored_password(workspace)
        origin = {"url": self.address.url()} if self.address else {}
        if self.files:
            # With a glob, a table is named after its source, and not after this month's file.
            origin = {"path": f"{self.files[0].parent.relative_to(workspace.folder)}/*"}
        # Answers that the plan refuses are not kept.
        self.plan = plan = SourcePlan(workspace, self.name, self._changes(origin) | (answers or {}))
        self.failure, self.settings = None, self.settings | (answers or {})
        is_adding = self.purpose in ("add", "extend")
        try:
            if is_adding and not plan.source.domain:
                self.choices = _choices(plan) if self.choices is None else self.choices
            elif not plan.source.has_fixed_names:
                self.contents = plan.contents
            if self.ticked or not self.choices:
                plan.look(self.ticked) if is_adding else plan.preview()
        except (LoadError, SettingError) as error:
            self.failure = error.message

    def check_name(self, workspace: Workspace) -> None:
        """Refuses to add a source under the name of another. The same database or file again is no other."""
        if self.purpose != "add" or self.name not in workspace.config.source_names:
            return
        if self.address:
            is_the_same = self.address == DatabaseAddress.of_source(workspace, self.name)
        else:
            is_the_same = all(uploads.has_copy(workspace, self.name, file) for file in self.files)
        if not is_the_same:
            raise SettingError("source_name_taken")

    def save(self, workspace: Workspace) -> None:
        """Stores the files or the password, describes any new tables, and writes the source's entry."""
        self.check_name(workspace)
        self._check_stored_password(workspace)
        if self.purpose != "add" and self.name not in workspace.config.source_names:
            raise SettingError("source_removed_meanwhile")
        assert self.plan
        self.plan.describe(workspace)
        origin = self._store_origin(workspace, self.plan.source)
        self.plan.save(workspace, self._changes(origin))
        if origin:
            passwords.forget(workspace.folder, self.name, workspace.config.sources.url_of(self.name))
            uploads.set_aside(workspace, self.name, but=origin.get("path"))
        self.address, self.plan, self.contents = None, None, None

    def _check_stored_password(self, workspace: Workspace) -> None:
        """Refuses to go on with the stored password if that has since become one for another server."""
        if self.address and self.address.stored_secret:
            stored = DatabaseAddress.of_source(workspace, self.name)
            if not stored or (stored.server, stored.stored_secret) != (self.address.server, self.address.stored_secret):
                raise SettingError("source_changed_meanwhile")

    def _store_origin(self, workspace: Workspace, source: Source) -> dict[str, str]:
        """Puts the password or the files where they stay. Returns the source's new `url` or `path`, if it has one."""
        if self.address:
            password = self.address.typed_password
            return {"url": self.address.url(password and passwords.store(workspace.folder, self.name, password))}
        if self.files and source.labels.file:
            return {"path": uploads.accumulate(workspace, self.name, self.files)}
        return {"path": uploads.put(workspace, self.name, self.files[0])} if self.files else {}

    def _changes(self, origin: dict[str, str]) -> dict[Any, Any]:
        """The changes to the source's entry: its origin, its settings, and away with what fits another origin."""
        misfits: tuple[str, ...] = ()
        if self.address:
            misfits = ("path", "encoding", *SPREADSHEET_KEYS)
        elif self.files and self.name not in reserved_names():
            misfits = (*DATABASE_KEYS, *(SPREADSHEET_KEYS if BACKUP.search(self.files[0].name) else ["prefix"]))
        return dict.fromkeys(misfits) | origin | self.settings


class Drafts:
    """The drafts that the console has open, and the folders of their files. Those of an abandoned one are deleted."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.by_token: dict[str, Draft] = {}

    @property
    def folders(self) -> dict[str, Path]:
        return {folder.name: folder for folder in uploads.files_of(self.workspace, uploads.DRAFTS)}

    def start(self) -> str:
        """Makes the folder of a new draft, and returns its token."""
        return uploads.make_folder(self.workspace, f"{uploads.DRAFTS}/{secrets.token_hex(16)}").name

    def discard(self, token: str) -> None:
        self.by_token.pop(token, None)
        if folder := self.folders.get(token):
            shutil.rmtree(folder, ignore_errors=True)

    def expire(self, kept_seconds: float = KEPT_SECONDS) -> None:
        """Discards the older drafts, also those that a killed server has left."""
        for token, folder in self.folders.items():
            if not kept_seconds or time.time() - folder.stat().st_mtime > kept_seconds:
                self.discard(token)


def _choices(plan: SourcePlan) -> dict[str, bool]:
    """The tables of a database that are not copied yet, or the sheets of a workbook that has several."""
    if not plan.is_database:
        return plan.contents.tables if len(plan.contents.tables) > 1 else {}
    copied = {table.source_name for table in plan.source.tables + plan.source.switched_off}
    names = [name for name, is_usual in plan.contents.tables.items() if is_usual and name not in copied]
    return dict.fromkeys(names, len(names) <= MOST_TABLES_UNASKED)
