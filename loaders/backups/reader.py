"""The reader of a database's backups. It finds tables and columns as for a live database, and reads each whole."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

import pyarrow as pa

from loaders.backups.contents import TableContents
from loaders.backups.files import BackupFile, SqlStream
from loaders.backups.newest import NewestBackup, by_content
from loaders.backups.rows import RowReader, encoding_of
from loaders.backups.scanning import ScannedFile, cached, scan_files
from loaders.catalog import Column, Source, Table
from loaders.column_types import BIGINT, MAX_DIGITS, decimal
from loaders.databases.mysql.hashing import row_hashes
from loaders.databases.mysql.rows import FIELD_SEPARATOR, NULL
from loaders.databases.prefetching import prefetched
from loaders.databases.reader import DatabaseReader
from loaders.databases.source_table import SourceColumn, SourceTable
from loaders.errors import FaultError, LoadError
from loaders.landing.extract import Extract, Settings, unchanged
from loaders.landing.fingerprint import Fingerprint
from loaders.landing.raw_table import ROW_HASH, RawTable
from loaders.messages import Message
from loaders.options import SourceOptions


def open_backups(source: Source, options: SourceOptions, settings: Settings) -> "BackupReader":
    """The reader of the newest backup at a source's `path`."""

    def read(scanned: ScannedFile) -> Fingerprint:
        # What cannot be read shows nothing here. If the file is loaded, that load says why.
        with suppress(FaultError), closing(BackupReader(source, options, settings, [scanned])) as reader:
            return Fingerprint.read(reader, source)
        return Fingerprint(scanned.contents.dumped_at)

    def fingerprint(each: ScannedFile) -> Fingerprint:
        key = (each.digest, source, options.prefix)
        return cached(settings.folder, each.file, key, Fingerprint, lambda: read(each))

    files = by_content(source, scan_files(options.path or "", settings), fingerprint)
    return BackupReader(source, options, settings, files)


class BackupReader(DatabaseReader):
    """An open set of backups. It has one file open at a time."""

    def __init__(self, source: Source, options: SourceOptions, settings: Settings, files: list[ScannedFile]) -> None:
        self.backup = NewestBackup(files)
        self.searched = Message("searched_backup", file=self.backup.scanned[0].file.name)
        self.stream: SqlStream | None = None
        self.closing = ExitStack()
        super().__init__(source, options, settings)
        names = list(filter(None, map(self.name_of, source.tables)))
        self.backup.refuse_a_mix(names)
        # The file of the source's first table stands for the backup.
        first = self.backup.tables[names[0]] if names else files[0]
        self.file, self.dumped_at = first.file.name, first.contents.dumped_at
        # One wrong tick exports the definitions alone. Even a small table must not be emptied by that.
        self.is_edited_by_hand = len(self.names) > 1 and not any(self._contents(name).inserts for name in self.names)

    def table_names(self) -> list[str]:
        return list(self.backup.tables)

    def columns_of(self, name: str) -> list[SourceColumn]:
        return self._contents(name).columns

    def primary_key(self, name: str) -> list[str]:
        return self._contents(name).primary_key

    def find_columns(self, table: Table, name: str, raw: RawTable) -> dict[str, SourceColumn]:
        contents, file = self._contents(name), self.backup.tables[name].file
        if contents.has_failed:
            raise LoadError("backup_export_failed", file=file.name, their_table=name)
        if not contents.defined and not contents.inserts:
            # A backup with no CREATE TABLE does not say which columns an empty table has.
            return {}
        if not all(inserts.columns for inserts in contents.inserts):
            raise LoadError("backup_without_column_names", file=file.name, their_table=name)
        return super().find_columns(table, name, raw)

    def extract(self, source_table: SourceTable, raw: RawTable) -> Extract:
        table, scanned = self._as_it_lands(source_table), self.backup.tables[source_table.name]
        what_is_read = (scanned.digest, source_table, self.options.encoding, self.settings.hash_key)
        digest = hashlib.sha256(repr(what_is_read).encode()).hexdigest()
        bookmark = json.dumps({"digest": digest, "dumped_at": self.dumped_at}, default=str)
        if raw.holds(table) and raw.bookmark == bookmark:
            return unchanged(table, raw)
        batches = prefetched(self._batches(source_table))
        return Extract(table, batches, well_formed=source_table.same_kind | {ROW_HASH}, bookmark=bookmark)

    def close(self) -> None:
        self.stream = None
        self.closing.close()

    def _contents(self, name: str) -> TableContents:
        return self.backup.tables[name].contents.tables[name]

    def _as_it_lands(self, source_table: SourceTable) -> Table:
        """The table with room for the places of a backup that has no types, and with a hash if it has no key."""
        table, places = source_table.table, self._contents(source_table.name).places
        widened = {ours.name: _with_places(ours, places.get(theirs.name, 0)) for ours, theirs in source_table.pairs}
        columns = [widened.get(column.name, column) for column in table.columns]
        return replace(table, columns=(*columns, *([] if table.key else [Column(ROW_HASH, BIGINT)])))

    def _batches(self, source_table: SourceTable) -> Iterator[pa.Table]:
        file = self.backup.tables[source_table.name].file
        for inserts in self._contents(source_table.name).inserts:
            encoding = encoding_of(file.name, inserts.charset, self.options.encoding)
            rows = RowReader(self._stream(file), source_table, inserts, encoding, self.settings.hash_key)
            for batch in rows.batches():
                yield batch if source_table.table.key else _with_row_hash(batch, list(source_table.columns))
        file.check_unchanged()

    def _stream(self, file: BackupFile) -> SqlStream:
        """The file's stream. It stays open, so that a packed file is not unpacked from its start for each table."""
        if not self.stream or self.stream.name != file.name:
            self.close()
            self.stream = self.closing.enter_context(file.open())
        return self.stream


def _with_places(column: Column, places: int) -> Column:
    """The column, widened if it is an exact number with fewer places."""
    if column.type.kind not in ("integer", "decimal") or places <= column.type.scale:
        return column
    return replace(column, type=decimal(min(column.type.whole_digits, MAX_DIGITS - places), places))


def _with_row_hash(batch: pa.Table, names: list[str]) -> pa.Table:
    """Adds the hash that a live MySQL table has, since row keys are made from it and must be the same either way."""
    rows = zip(*(batch[name].to_pylist() for name in names), strict=True)
    packed = [FIELD_SEPARATOR.join(NULL if text is None else text.encode() for text in row) for row in rows]
    return batch.append_column(ROW_HASH, row_hashes(packed, "md5"))
