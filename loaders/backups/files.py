"""Finds a source's backups, and opens each as a stream of SQL, however it is packed."""

import gzip
import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple, cast

from loaders.errors import FaultError, LoadError
from loaders.globs import matching

MOST_UNPACKED_BYTES = 20 * 2**30
"""The size limit of one backup's SQL."""
JUDGED_FROM_BYTES = 2**27
"""How much of a gzip file is unpacked before its whole size is estimated from that part."""
BACKUP = re.compile(r"\.(sql|sql\.gz|zip)$", re.IGNORECASE)
OTHER_ARCHIVE = re.compile(r"\.(sql\.(bz2|xz|zst|7z|rar|tar)|tar\.gz|tgz)$", re.IGNORECASE)
"""Backups that cannot be read. They are refused and not skipped, or an older one would pass for the newest."""
DATE = re.compile(r"(?<!\d)20\d\d([-_.]?)[01]\d\1[0-3]\d")
GZIP_START, ZIP_START = b"\x1f\x8b", b"PK"
UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile)


class DamageError(FaultError):
    """A file is no whole backup. Its message is the `damage` of a backup_not_whole."""


class Origin(NamedTuple):
    """What the files of one backup have in common."""

    date: str
    """The digits of the last date in a file's name, such as 20260131, or else an empty text."""
    folder: Path


@dataclass(frozen=True)
class BackupFile:
    """One file of SQL, which may be gzipped, or be a member of a zip."""

    name: str
    """What messages call it."""
    path: Path
    member: str | None
    stamp: tuple[int, int]
    """The size and the time of change that `path` had when it was found."""

    @property
    def saved_at(self) -> int:
        return self.stamp[1]

    @cached_property
    def origin(self) -> Origin:
        dates = [re.sub(r"\D", "", match[0]) for match in DATE.finditer(self.name)]
        return Origin(dates[-1] if dates else "", Path(self.name).parent)

    @contextmanager
    def open(self) -> Iterator["SqlStream"]:
        """Opens it. Its first bytes tell how it is packed, since browsers unpack a file and keep its name."""
        with _reading(self.name), ExitStack() as stack:
            packed: IO[bytes] = stack.enter_context(self.path.open("rb"))
            size = self.stamp[0]
            if self.member:
                archive = stack.enter_context(zipfile.ZipFile(packed))
                packed = stack.enter_context(archive.open(self.member))
                size = archive.getinfo(self.member).file_size
            _check_size(self.name, size)
            is_gzipped = packed.read(2) == GZIP_START
            packed.seek(0)
            unpacked = cast(IO[bytes], stack.enter_context(gzip.open(packed))) if is_gzipped else packed
            yield SqlStream(self.name, unpacked, packed, size)

    def check_unchanged(self) -> None:
        """Refuses a file that has been written to since it was found, as during a download."""
        with _reading(self.name):
            if _stamp(self.path) != self.stamp:
                raise LoadError("backup_changed_while_read", file=self.name)


@dataclass(frozen=True)
class SqlStream:
    """The SQL of an open file. Reading on is cheap, but going back in a packed file unpacks it from its start."""

    name: str
    unpacked: IO[bytes]
    packed: IO[bytes]
    packed_size: int

    def read(self, size: int) -> bytes:
        """The next bytes. Raises DamageError if they cannot be unpacked."""
        try:
            content = self.unpacked.read(size)
        except UNPACKING_ERRORS:
            raise DamageError("dump_archive_cut_short") from None
        # A gzip file does not say how large it unpacks.
        if self.unpacked.tell() > JUDGED_FROM_BYTES:
            _check_size(self.name, self.packed_size * self.unpacked.tell() // self.packed.tell())
        return content

    def read_at(self, start: int, size: int) -> bytes:
        with _reading(self.name):
            self.unpacked.seek(start)
            return self.unpacked.read(size)


def find_backups(folder: Path, pattern: str) -> list[str]:
    """The backups among the files that a path or a glob matches, in the order of their names."""
    backups = (name for name in matching(folder, pattern) if BACKUP.search(name) or OTHER_ARCHIVE.search(name))
    return sorted((name for name in backups if (folder / name).is_file()), key=_name_order)


def files_in(folder: Path, name: str) -> list[BackupFile]:
    """The SQL files that one of `find_backups` stands for: itself, or the members of a zip."""
    if OTHER_ARCHIVE.search(name):
        raise LoadError("backup_in_other_archive", file=name)
    path = folder / name
    with _reading(name), path.open("rb") as file:
        stamp = _stamp(path)
        if file.read(2) != ZIP_START:
            return [BackupFile(name, path, None, stamp)]
        with zipfile.ZipFile(file) as archive:
            # macOS adds a hidden file, ._NAME, for each file that it zips.
            members = [each for each in archive.infolist() if not Path(each.filename).name.startswith(".")]
    members = [each for each in members if each.filename.lower().endswith((".sql", ".sql.gz"))]
    if not members:
        raise LoadError("backup_zip_without_sql", file=name)
    if any(each.flag_bits & 1 for each in members):
        raise LoadError("backup_zip_has_password", file=name)
    _check_size(name, sum(each.file_size for each in members))
    in_order = sorted((each.filename for each in members), key=_name_order)
    return [BackupFile(f"{name}/{member}" if len(members) > 1 else name, path, member, stamp) for member in in_order]


def digest_of(path: Path) -> str:
    with _reading(str(path)), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Turns a failure to open or read a file into LoadError."""
    try:
        yield
    except UNPACKING_ERRORS:
        raise LoadError("backup_cannot_be_unpacked", file=name) from None
    except NotImplementedError:
        raise LoadError("backup_in_other_archive", file=name) from None
    except OSError as error:
        raise LoadError("backup_unreadable", file=name, reason=error.strerror or error) from None


def _check_size(name: str, unpacked_bytes: int) -> None:
    if unpacked_bytes > MOST_UNPACKED_BYTES:
        raise LoadError("backup_too_large", file=name, gigabytes=MOST_UNPACKED_BYTES // 2**30)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _name_order(name: str) -> tuple[list[str | int], str]:
    """Sorts names as a file manager does: db.sql, then db (2).sql, then db (10).sql."""
    parts = re.split(r"(\d+)", BACKUP.sub("", name).casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name
