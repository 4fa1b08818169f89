"""Finds a source's files, and tells whether they are as they were."""

import glob
import hashlib
import json
import re
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from loaders.catalog import Table
from loaders.errors import LoadError
from loaders.landing.extract import Extract, Reader, Settings, unchanged
from loaders.landing.raw_table import RawTable
from loaders.options import FileOptions

MOST_BYTES = 256 * 2**20


def find_files(folder: Path, pattern: str) -> dict[str, Path]:
    """By the names that the user knows them by. Excel's lock files are left out."""
    pattern = str(Path(pattern).expanduser())
    names = [pattern] if (folder / pattern).exists() else glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    files = {name: folder / name for name in sorted(names) if not Path(name).name.startswith("~$")}
    files = {name: path for name, path in files.items() if path.is_file()}
    if not files:
        if re.search(":.*@", pattern):
            raise LoadError("That is neither a file nor a URL. A URL starts with mysql:// or the like.")
        hint = f"It is a folder: write {pattern}/*.csv or the like." if (folder / pattern).is_dir() else ""
        raise LoadError(f"There is no file {pattern}. {hint or 'Put it back, or correct the path in starloom.yml.'}")
    for name, path in files.items():
        if path.stat().st_size > MOST_BYTES:
            raise LoadError(f"{name} is over the limit of {MOST_BYTES // 2**20} MB a file. Split it, and use a glob.")
    return files


class FileReader(Reader):
    def __init__(self, options: FileOptions, settings: Settings) -> None:
        self.options, self.settings = options, settings
        self.files = find_files(settings.folder, options.path or "")
        # The readers' own code is in the digest, so that a mended reader gets to see files that have not changed.
        digest = hashlib.sha256(repr((options, list(self.files), settings.hash_key)).encode())
        for path in [*self.files.values(), *sorted(Path(__file__).parents[1].rglob("*.py"))]:
            try:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            except OSError as error:
                raise LoadError(f"Cannot read {path}: {error.strerror}.") from None
        self.digest = digest.hexdigest()

    @abstractmethod
    def batches(self, table: Table, raw: RawTable) -> Iterator[pa.Table]: ...

    def read(self, table: Table, raw: RawTable) -> Extract:
        digest = hashlib.sha256(f"{self.digest} {table!r}".encode()).hexdigest()
        bookmark = json.dumps({"digest": digest, "path": self.options.path, "files": list(self.files)})
        if raw.holds(table) and raw.bookmark == bookmark:
            return unchanged(table, raw)
        before = raw.bookmark_fields["files"] if raw.bookmark_fields.get("path") == self.options.path else []
        missing = [name for name in before if name not in self.files]
        return Extract(table, self.batches(table, raw), bookmark=bookmark, missing_files=tuple(missing))
