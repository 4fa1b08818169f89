"""Makes the first pass over each of a source's files, or takes its result from a cache."""

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from loaders.backups.contents import Contents, read_contents
from loaders.backups.files import BackupFile, digest_of, files_in, find_backups
from loaders.errors import LoadError
from loaders.landing.extract import Settings
from loaders.resources import code_digest

CACHE_FOLDER = ".starloom/backups"
"""Each file's digest, contents and fingerprint, so that none is worked out twice. It may be deleted."""
CACHED_SECONDS = 40 * 24 * 3600
"""How long an entry of the cache outlives its last use."""
T = TypeVar("T")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(eq=False)
class ScannedFile:
    """A file, with what the first pass found in it."""

    file: BackupFile
    digest: str
    """Of its bytes and of the loaders' code, so that a mended parser gets to see files that have not changed."""
    contents: Contents
    replaced_by: str | None = None
    """The name of a newer file that has some of its tables too."""

    @property
    def is_whole_backup(self) -> bool:
        return len(self.contents.tables) > 1 and not self.contents.damage


def scan_files(pattern: str, settings: Settings) -> list[ScannedFile]:
    """The files of a path or a glob, from the last by name to the first."""
    folder, scanned = settings.folder, list[ScannedFile]()
    for name in reversed(find_backups(folder, pattern)):
        status = (folder / name).stat()
        try:
            files = files_in(folder, name)
            # Any write sets a file's ctime, which no program can set back. A full refresh does not rely on that.
            stamp = (name, status.st_ctime_ns, files[0].stamp, settings.full_refresh and time.time())
            bytes_digest = cached(folder, files[0], stamp, str, partial(digest_of, folder / name))
            for file in reversed(files):
                digest = hashlib.sha256(f"{bytes_digest} {file.member}".encode() + code_digest()).hexdigest()
                contents = cached(folder, file, digest, Contents, partial(read_contents, file))
                scanned.append(ScannedFile(file, digest, contents))
        except LoadError:
            # It is an old backup only if a whole one is later both by its name and by when it was saved.
            if not any(each.is_whole_backup and each.file.saved_at >= status.st_mtime_ns for each in scanned):
                raise
    return scanned


def cached(folder: Path, file: BackupFile, key: object, kind: type[T], compute: Callable[[], T]) -> T:
    """What is computed from a file. A write to the cache that fails or is cut only costs computing it again."""
    entry = folder / CACHE_FOLDER / f"{hashlib.sha256(repr(key).encode()).hexdigest()}.json"
    with suppress(OSError, ValidationError):
        os.utime(entry)
        value: T = _adapter(kind).validate_json(entry.read_bytes())
        return value
    value = compute()
    file.check_unchanged()
    with suppress(OSError):
        entry.parent.mkdir(exist_ok=True)
        entry.write_bytes(_adapter(kind).dump_json(value))
        for other in entry.parent.iterdir():
            if other.stat().st_mtime < time.time() - CACHED_SECONDS:
                other.unlink()
    return value
