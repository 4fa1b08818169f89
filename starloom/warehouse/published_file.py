"""warehouse.duckdb, the copy of the working file that readers open, and what other programs can do to it.

A client such as DBeaver opens it for writing. That locks out other readers, and what the client writes goes to a log,
warehouse.duckdb.wal, which DuckDB replays onto whatever file has that name by then.
"""

import fcntl
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from starloom.common.atomic import replacing
from starloom.warehouse.publications import FileStamp

HEADER_BYTES = 3 * 4096
NO_LOG = "open-this-warehouse/read-only"
"""A path that does not exist. With the log's name linked to it, DuckDB reads as ever and refuses to write."""


def stamp_of(path: Path) -> FileStamp:
    with path.open("rb") as file:
        header = hashlib.sha256(file.read(HEADER_BYTES)).hexdigest()[:32]
    status = path.stat()
    return FileStamp(f"{status.st_size} {header}", status.st_mtime_ns)


def _copy_bytes(source: BinaryIO, destination: BinaryIO) -> None:
    """Copies an open file. On Linux the kernel can do it, in half the time."""
    if sys.platform != "linux":
        source.seek(0)
        shutil.copyfileobj(source, destination)
        return
    offset = 0
    while copied := os.sendfile(destination.fileno(), source.fileno(), offset, 2**30):
        offset += copied


class PublishedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.log = path.with_name(path.name + ".wal")

    def has_a_writer(self) -> bool:
        """Whether a client has it open for writing, or has left a log beside it."""
        with self._keeping_writers_out() as is_held:
            return is_held or self.log.exists()

    def replace_with(self, working_file: BinaryIO, before_the_switch: Callable[[FileStamp], None]) -> None:
        """Gives readers a copy of the working file, in one rename."""
        with self._keeping_writers_out() as is_held, replacing(self.path) as draft:
            with draft.open("wb") as copy:
                _copy_bytes(working_file, copy)
            before_the_switch(stamp_of(draft))
            if not self.log.is_symlink():
                self.log.unlink(missing_ok=True)
                # That client keeps the old file, and may write at any time from now on. So the link stays.
                if is_held:
                    self.log.symlink_to(NO_LOG)

    @contextmanager
    def readable(self, scratch_folder: Path) -> Iterator[Path]:
        """A path at which to open it. With a writer, that is a copy, which has neither the lock nor the log."""
        if not self.has_a_writer():
            yield self.path
            return
        with tempfile.TemporaryDirectory(dir=scratch_folder) as folder:
            yield Path(shutil.copy(self.path, folder))

    @contextmanager
    def _keeping_writers_out(self) -> Iterator[bool]:
        """Holds the lock that a DuckDB reader would. Gives whether a writer has the file already."""
        if not self.path.exists():
            yield False
            return
        with self.path.open("rb") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                is_held = True
            else:
                is_held = False
            yield is_held
