"""The base class of file readers, which finds a source's files and skips them if they have not changed."""

import hashlib
import inspect
import json
import re
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Table
from loaders.errors import LoadError
from loaders.globs import matching
from loaders.landing.extract import FAULT, Extract, Reader, Settings, meets, unchanged
from loaders.landing.problems import Remark
from loaders.landing.raw_table import RawTable
from loaders.options import FileOptions
from loaders.resources import code_digest

MOST_BYTES = 256 * 2**20
"""The size limit of one file."""


def find_files(folder: Path, pattern: str) -> dict[str, Path]:
    """The files that a path or a glob matches, by the names that the user knows. Excel's lock files are left out."""
    pattern = str(Path(pattern).expanduser())
    paths = ((name, folder / name) for name in sorted(matching(folder, pattern)))
    files = {name: path for name, path in paths if path.is_file() and not path.name.startswith("~$")}
    if not files:
        # What looks like user:password@host is not quoted.
        if re.search(":.*@", pattern):
            raise LoadError("neither_file_nor_url")
        raise LoadError("path_is_a_folder" if (folder / pattern).is_dir() else "no_such_file", file=pattern)
    for name, path in files.items():
        if path.stat().st_size > MOST_BYTES:
            raise LoadError("file_too_large", file=name, megabytes=MOST_BYTES // 2**20)
    return files


def _filtered(table: Table, batch: pa.Table) -> pa.Table:
    """The rows that meet the table's filter. A faulty one stays to become a problem, since its cells may be shifted."""
    is_met = meets(table.filter, {name: batch[name].fill_null("") for name in table.filter})
    return batch.filter(pc.or_(is_met, pc.is_valid(batch[FAULT])))


class FileReader(Reader):
    """A source that is a set of files. A subclass parses one format."""

    def __init__(self, options: FileOptions, settings: Settings) -> None:
        self.options, self.settings = options, settings
        self.files = find_files(settings.folder, options.path or "")
        self.digest = self._source_digest()

    @abstractmethod
    def batches(self, table: Table, raw: RawTable, remarks: list[Remark]) -> Iterator[pa.Table]:
        """All of the table's rows, from every file, as text. What else there is to say is added to `remarks`."""

    def read(self, table: Table, raw: RawTable) -> Extract:
        digest = hashlib.sha256(f"{self.digest} {table!r}".encode()).hexdigest()
        bookmark = json.dumps({"digest": digest, "path": self.options.path, "files": list(self.files)})
        if raw.holds(table) and raw.bookmark == bookmark:
            return unchanged(table, raw)
        previous = raw.bookmark_fields
        previous_files = previous["files"] if previous.get("path") == self.options.path else []
        missing = tuple(name for name in previous_files if name not in self.files)
        remarks: list[Remark] = []
        rows = (_filtered(table, batch) if table.filter else batch for batch in self.batches(table, raw, remarks))
        return Extract(table, rows, bookmark=bookmark, files=len(self.files), missing_files=missing, remarks=remarks)

    def _source_digest(self) -> str:
        """A digest of the options, the hash key, the files, and the code and messages of the loaders and this reader.

        The code is in it so that a mended reader gets to see files that have not changed.
        """
        digest = hashlib.sha256(repr((self.options, list(self.files), self.settings.hash_key)).encode())
        digest.update(code_digest() + code_digest(Path(inspect.getfile(type(self))).parent))
        for path in self.files.values():
            try:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            except OSError as error:
                raise LoadError("file_unreadable", file=path, reason=error.strerror) from None
        return digest.hexdigest()
