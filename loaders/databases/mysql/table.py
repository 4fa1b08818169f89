"""Reads one MySQL table. The server sums row hashes per range of keys, and only ranges that differ are read."""

import hashlib
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

import pyarrow as pa
from pymysql.cursors import SSCursor

from loaders import sql
from loaders.catalog import Column
from loaders.column_types import BIGINT
from loaders.databases.mysql import checksums
from loaders.databases.mysql.binlog import BinlogTable
from loaders.databases.mysql.checksums import HashRanges, KeyRanges
from loaders.databases.mysql.rows import INTEGER_DIGITS, ROW_END, Packing, field_sql, joined_sql, quoted
from loaders.databases.reader import SourceTable
from loaders.errors import LoadError
from loaders.landing.extract import Extract
from loaders.landing.raw_table import KEY_HASH, ROW_HASH, RawTable

if TYPE_CHECKING:
    from loaders.databases.mysql.reader import MySQLReader

T = TypeVar("T")

ROWS_PER_READ = 20_000
INTEGERS = {*INTEGER_DIGITS, "bigint"} - {"year"}
# Types that sort as they compare, which ENUM, for one, does not.
SLICEABLE = {*INTEGERS, "char", "varchar", "decimal", "date", "datetime"}


class TableRead:
    def __init__(self, reader: "MySQLReader", layout: SourceTable) -> None:
        self.reader, self.layout = reader, layout
        table, found = layout.table, layout.columns
        self.indexes = reader.indexes(layout.name)
        primary_key = self.indexes.get("PRIMARY", [])
        self.leading = next((each for each in reader.columns_of(layout.name) if [each.name] == primary_key[:1]), None)
        self.range_column = next((name for name in table.key if self._seekable(name)), None)
        key = [found[name] for name in table.key if name in found]
        self.unique = bool(primary_key) and set(primary_key) <= {column.name for column in key}
        self.well_formed = frozenset(
            name for name, column in found.items() if column.type and column.type.kind == table.column(name).type.kind
        )
        # A text such as 007 that is read as a number is no longer unique.
        self.unique &= set(table.key) <= self.well_formed and not any(table.column(k).keyed_hash for k in table.key)

        fields = {
            name: field_sql(column, reader.settings.hash_key if table.column(name).keyed_hash else None)
            for name, column in found.items()
        }
        extras = [ROW_HASH]
        if table.key and not self.range_column:
            fields[KEY_HASH] = f"crc32({joined_sql([fields[name] for name in table.key if name in fields])})"
            extras.append(KEY_HASH)
        floats = frozenset(name for name, column in found.items() if column.native_type == "float")
        self.packing = Packing(fields, floats, keyless=not table.key)
        self.table = replace(table, columns=(*table.columns, *(Column(name, BIGINT) for name in extras)))
        self.well_formed |= set(extras)

    def _seekable(self, name: str) -> bool:
        column = self.layout.columns.get(name)
        is_integer = (
            self.layout.table.column(name).type.kind in ("integer", "decimal")
            and column
            and column.native_type in INTEGERS
        )
        return bool(is_integer) and column == self.leading

    def extract(self, raw: RawTable) -> Extract:
        binlog = self.reader.binlog
        # A position is of use only to the same query on the same server.
        signature = hashlib.sha256(f"{self.packing.row_sql} {self._from('')}".encode()).hexdigest()[:16]
        bookmark = binlog.bookmark(signature, raw.bookmark_fields) if binlog else None
        whole = Extract(self.table, [], well_formed=self.well_formed, unique=self.unique, bookmark=bookmark)
        if not raw.holds(self.table):
            return replace(whole, batches=self._batches(self._slices()))
        if since := self.reader.watermark(self.table, self.layout, raw):
            column = self.layout.columns[self.table.watermark or ""].name
            recent = f"({quoted(column)} >= {since} or {quoted(column)} is null)"
            indexed = any(columns[0] == column for columns in self.indexes.values())
            parts = [recent] if indexed else (f"{recent} and {part}" for part in self._scans(["true"]))
            batches = self._batches(parts, by_primary_key=not indexed)
            return replace(whole, batches=batches, method="watermark", scope_sql="false")

        if binlog and not self.reader.checksum_is_due(self.table, raw):
            keys = binlog.changed_keys(self._watched(raw), signature, raw.bookmark_fields)
            if keys == set():
                return replace(whole, method="binlog", scope_sql="false")
            if keys and self.leading:
                single = KeyRanges(quoted(self.leading.name), self._key_in_raw, width=1)
                batches = self._batches(single.conditions(dict.fromkeys(keys, (1, 0)), ROWS_PER_READ))
                return replace(whole, batches=batches, method="binlog", scope_sql=checksums.rows_in(single, keys))

        ranges = self._ranges(raw)
        in_raw = checksums.sums_in(raw, ranges)
        scans = self._scans(ranges.scans(in_raw) if isinstance(ranges, KeyRanges) else ["true"])
        sums = f"select {ranges.source_sql}, count(*), sum({self.packing.hash_sql})"
        rows = (self.reader.query(f"{sums} {self._from(part)} group by 1 order by null") for part in scans)
        changed, scope_sql = checksums.differing(checksums.add_up(chain.from_iterable(rows)), in_raw, ranges)
        if not changed:
            return replace(whole, method="checksum", scope_sql="false")
        conditions: Iterable[str]
        if isinstance(ranges, KeyRanges):
            conditions = ranges.conditions(changed, ROWS_PER_READ)
        else:
            conditions = (f"{ranges.source_sql} in ({','.join(map(str, changed))}) and {s}" for s in self._slices())
        return replace(whole, batches=self._batches(conditions), method="checksum", scope_sql=scope_sql)

    @property
    def _key_in_raw(self) -> str:
        """An unsigned BIGINT lands as a decimal, which DuckDB would not divide as a whole number."""
        name = self.range_column or ""
        return (
            sql.name(name) if self.table.column(name).type.kind == "integer" else f"cast({sql.name(name)} as hugeint)"
        )

    def _watched(self, raw: RawTable) -> BinlogTable:
        columns = self.reader.columns_of(self.layout.name)
        place = columns.index(self.leading) if self.range_column and self.leading else None
        return BinlogTable(
            self.layout.name, columns, place, raw.count(), is_view=not self.reader.engines[self.layout.name]
        )

    def _ranges(self, raw: RawTable) -> KeyRanges | HashRanges:
        if self.range_column:
            return KeyRanges.fitting(raw, self._key_in_raw, quoted(self.layout.columns[self.range_column].name))
        if self.table.key:
            return HashRanges.fitting(raw, KEY_HASH, self.packing.fields[KEY_HASH])
        return HashRanges.fitting(raw, ROW_HASH, self.packing.hash_sql)

    def _from(self, condition: str, *, by_primary_key: bool = True) -> str:
        escape = self.reader.connection.escape
        filters = [
            f" and {quoted(self.layout.columns[name].name)} in ({', '.join(map(escape, values))})"
            for name, values in self.table.filter.items()
        ]
        # Left alone, the optimizer answers a wide range with a scan of the whole table.
        hint = " force index (primary)" if self.leading and by_primary_key else ""
        return f"from {quoted(self.layout.name)}{hint} where ({condition}){''.join(filters)}"

    def _scans(self, long_ones: Iterable[str]) -> Iterable[str]:
        """A read of InnoDB blocks nobody. A read of MyISAM blocks the shop's checkout, so it must be short."""
        return long_ones if self.reader.engines[self.layout.name] == "InnoDB" else self._slices()

    def _slices(self) -> Iterator[str]:
        """Conditions that together cover the table, each for about ROWS_PER_READ rows where an index allows."""
        after = "true"
        while self.leading and self.leading.native_type in SLICEABLE:
            column = quoted(self.leading.name)
            query = f"select {column} from {quoted(self.layout.name)} where {after} order by {column}"
            if not (ends := self.reader.query(f"{query} limit 1 offset {ROWS_PER_READ - 1}")):
                break
            end = self.reader.connection.escape(ends[0][0])
            yield f"{after} and {column} <= {end}"
            after = f"{column} > {end}"
        yield after

    def _batches(self, conditions: Iterable[str], *, by_primary_key: bool = True) -> Iterator[pa.Table]:
        sources = (self._from(condition, by_primary_key=by_primary_key) for condition in conditions)
        reads = chain.from_iterable(map(self._packed_rows, sources))
        # The server packs some rows while those before them are unpacked, and those before these land.
        with (
            self.reader.server.errors(),
            closing(_ahead(reads)) as packed,
            closing(_ahead(map(self._unpacked, packed))) as batches,
        ):
            for batch in batches:
                # DuckDB takes 10 ms for an insert of any size.
                yield pa.concat_tables([batch, *islice(batches, 1)], promote_options="default")

    def _unpacked(self, rows: list[bytes]) -> pa.Table:
        try:
            columns = self.packing.unpack(rows)
        except ValueError as error:
            raise LoadError(f"{self.table}: {error}.") from None
        return pa.table(columns | {ROW_HASH: pa.array(self.packing.hashes(rows), pa.int64()).cast(pa.string())})

    def _packed_rows(self, source: str) -> Iterator[list[bytes]]:
        """One string for all the rows is fastest. The server cuts it short silently, so count its rows."""
        row = self.packing.row_sql
        [(count, packed)] = self.reader.query(
            f"select count(*), group_concat({row}, x'{ROW_END.hex()}' separator '') {source}"
        )
        rows = (packed or b"").split(ROW_END)[:-1]
        if len(rows) == count:
            yield from [rows] if rows else []
            return
        cursor = self.reader.connection.cursor(SSCursor)
        cursor.execute(f"select {row} {source}")
        size = min(max(len(rows), 1), ROWS_PER_READ)
        while fetched := cursor.fetchmany(size):
            yield [packed for (packed,) in fetched]


def _ahead(items: Iterator[T]) -> Generator[T, None, None]:
    """Gets each item in a thread, while the one before is in use."""
    with ThreadPoolExecutor(1) as thread:
        pending = thread.submit(next, items, None)
        while (item := pending.result()) is not None:
            pending = thread.submit(next, items, None)
            yield item
