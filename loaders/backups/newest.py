"""Works out which file each table comes from, and makes sure that two backups are never mixed."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from loaders.backups.contents import Contents, read_contents
from loaders.backups.files import BackupFile, digest_of, files_in, find_backups
from loaders.errors import LoadError
from loaders.landing.extract import Settings
from loaders.resources import code_digest

CACHE_FOLDER = ".starloom/backups"
"""What the first pass found in each file, by its digest, so that none is scanned twice. It may be deleted."""
CACHED_SECONDS = 40 * 24 * 3600
"""How long an entry of the cache outlives its last use."""
CONTENTS = TypeAdapter(Contents)


@dataclass
class ScannedFile:
    """A file, with what the first pass found in it."""

    file: BackupFile
    digest: str
    """Of its bytes and of the loaders' code, so that a mended parser gets to see files that have not changed."""
    contents: Contents
    replaced_by: str | None = None
    """The name of a later file that has some of its tables too."""


class NewestBackup:
    """The tables of a source's files, each from the last file that has it.

    Files are scanned from the last one back, as far as the backup before the newest.
    """

    def __init__(self, pattern: str, settings: Settings) -> None:
        self.folder, self.uses_cache = settings.folder, not settings.full_refresh
        self.scanned: list[ScannedFile] = []
        self.tables: dict[str, ScannedFile] = {}
        for scanned in self._last_first(pattern):
            self.scanned.append(scanned)
            if self._take_tables(scanned) > 1:
                break

    def refuse_a_mix(self, names: Iterable[str]) -> None:
        """Raises LoadError unless all those tables that have rows come from the newest backup."""
        newest = max((each.file for each in self.scanned), key=lambda file: file.origin.date)
        for name in names:
            source = self.tables[name]
            is_older = source.replaced_by or source.file.origin != newest.origin
            if is_older and source.contents.tables[name].inserts:
                newer = source.replaced_by or newest.name
                raise LoadError("backups_would_mix", file=newer, their_table=name, files=[source.file.name])
            if source.contents.damage:
                raise LoadError("backup_not_whole", file=source.file.name, damage=source.contents.damage)

    def _last_first(self, pattern: str) -> Iterator[ScannedFile]:
        for name in reversed(find_backups(self.folder, pattern)):
            try:
                files, bytes_digest = files_in(self.folder, name), digest_of(self.folder / name)
                yield from (self._scan(file, bytes_digest) for file in reversed(files))
            except LoadError:
                if not self._has_a_later_backup():
                    raise

    def _scan(self, file: BackupFile, bytes_digest: str) -> ScannedFile:
        digest = hashlib.sha256(f"{bytes_digest} {file.member} {code_digest().hex()}".encode()).hexdigest()
        entry = self.folder / CACHE_FOLDER / f"{digest}.json"
        cached = _read_cache(entry) if self.uses_cache else None
        contents = cached or read_contents(file)
        file.check_unchanged()
        if not cached:
            _write_cache(entry, contents)
        return ScannedFile(file, digest, contents)

    def _has_a_later_backup(self) -> bool:
        """Whether a whole file with several tables has been scanned. A broken file before it is then an old backup."""
        return any(len(each.contents.tables) > 1 and not each.contents.damage for each in self.scanned)

    def _take_tables(self, scanned: ScannedFile) -> int:
        """Takes the tables that no later file has. Returns how many others the file has."""
        repeated = [name for name in scanned.contents.tables if name in self.tables]
        is_beside_the_last = scanned.file.origin == self.scanned[0].file.origin
        if repeated:
            scanned.replaced_by = self.tables[repeated[0]].file.name
        elif scanned.contents.damage and is_beside_the_last and not self._has_a_later_backup():
            raise LoadError("backup_not_whole", file=scanned.file.name, damage=scanned.contents.damage)
        for name in repeated:
            _refuse_an_ambiguous_repeat(name, scanned, self.tables[name])
        self.tables = dict.fromkeys(scanned.contents.tables, scanned) | self.tables
        return len(repeated)


def _refuse_an_ambiguous_repeat(name: str, earlier: ScannedFile, later: ScannedFile) -> None:
    """Refuses two files of one origin with the same table, unless the later one is plainly a newer copy of it."""
    if earlier.file.origin != later.file.origin or not earlier.contents.tables[name].inserts:
        return
    files = [earlier.file.name, later.file.name]
    if not later.contents.tables[name].is_started and not later.contents.has_end_mark:
        raise LoadError("backup_in_parts", files=files, their_table=name)
    databases = {earlier.contents.database, later.contents.database} - {""}
    if len(databases) > 1 and len(earlier.contents.tables) == len(later.contents.tables) == 1:
        raise LoadError("backups_of_different_databases", files=files, their_table=name)


def _read_cache(entry: Path) -> Contents | None:
    with suppress(OSError, ValidationError):
        os.utime(entry)
        return CONTENTS.validate_json(entry.read_bytes())
    return None


def _write_cache(entry: Path, contents: Contents) -> None:
    """Adds an entry, and deletes those that have expired. A write that fails or is cut only costs another scan."""
    with suppress(OSError):
        entry.parent.mkdir(exist_ok=True)
        entry.write_bytes(CONTENTS.dump_json(contents))
        for other in entry.parent.iterdir():
            if other.stat().st_mtime < time.time() - CACHED_SECONDS:
                other.unlink()
