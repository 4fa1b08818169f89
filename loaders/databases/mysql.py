"""MySQL and MariaDB. The server sums row hashes per range of keys, and only ranges that differ are read."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from typing import Any, cast

import pyarrow as pa
import pymysql
from pymysql.cursors import SSCursor

from loaders.catalog import Column, Source
from loaders.column_types import BIGINT
from loaders.databases import checksums
from loaders.databases.checksums import KEY_HASH, ROW_HASH, HashRanges, KeyRanges
from loaders.databases.layout import DatabaseReader, Found, Layout
from loaders.databases.mysql_rows import INTEGER_DIGITS, ROW_END, Packing, field_sql, joined_sql, nearest_type, quoted
from loaders.databases.server import Server
from loaders.errors import LoadError
from loaders.mirror import Mirror
from loaders.options import SourceOptions
from loaders.reader import Extract, Settings

ROWS_PER_READ = 20_000
INTEGERS = {*INTEGER_DIGITS, "bigint"} - {"year"}
# Types that sort as they compare, which ENUM, for one, does not.
SLICEABLE = {*INTEGERS, "char", "varchar", "decimal", "date", "datetime"}


class MySQLReader(DatabaseReader):
    def __init__(self, server: Server, source: Source, options: SourceOptions, settings: Settings) -> None:
        self.connection = cast("pymysql.Connection[Any]", server.connection.connection.driver_connection)
        seconds = int(options.timeout.total_seconds())
        # No default of the server may change how a value prints, or how many rows a query gives.
        self.query(
            f"set session sql_mode = '', time_zone = '+00:00', sql_select_limit = {2**64 - 1}, sql_big_selects = 1,"
            f" group_concat_max_len = @@max_allowed_packet div 4 * 3, net_write_timeout = {max(seconds, 600)}"
        )
        self.query("set session transaction isolation level repeatable read")
        self.engines = dict(
            self.query("select table_name, engine from information_schema.tables where table_schema = database()")
        )
        self.found: dict[str, list[Found]] = {}
        self.start_again()
        super().__init__(server, source, options, settings)

    def query(self, statement: str) -> list[Any]:
        with self.connection.cursor() as cursor:
            cursor.execute(statement)
            return list(cursor.fetchall())

    def start_again(self) -> None:
        self.query("start transaction with consistent snapshot")

    def table_names(self) -> list[str]:
        return list(self.engines)

    def columns_of(self, name: str) -> list[Found]:
        if name not in self.found:
            self.found[name] = [
                Found(column, native, nearest_type(native, declared, precision, scale), nullable == "YES", charset)
                for column, native, declared, precision, scale, nullable, charset in self.query(
                    "select column_name, data_type, column_type, numeric_precision, numeric_scale, is_nullable,"
                    f" character_set_name from information_schema.columns where {self._about(name)}"
                    " order by ordinal_position"
                )
            ]
        return self.found[name]

    def indexes(self, name: str) -> dict[str, list[str]]:
        indexes: dict[str, list[str]] = {}
        for index, column in self.query(
            f"select index_name, column_name from information_schema.statistics where {self._about(name)}"
            " order by seq_in_index"
        ):
            indexes.setdefault(index, []).append(column)
        return indexes

    def primary_key(self, name: str) -> list[str]:
        return self.indexes(name).get("PRIMARY", [])

    def _about(self, name: str) -> str:
        return f"table_schema = database() and table_name = {self.connection.escape(name)}"

    def extract(self, layout: Layout, mirror: Mirror) -> Extract:
        if self.engines[layout.name] != "InnoDB":
            self.has_snapshot = False
        return TableRead(self, layout).extract(mirror)


class TableRead:
    def __init__(self, reader: MySQLReader, layout: Layout) -> None:
        self.reader, self.layout = reader, layout
        table, found = layout.table, layout.columns
        self.indexes = reader.indexes(layout.name)
        primary_key = self.indexes.get("PRIMARY", [])
        self.leading = next((each for each in reader.columns_of(layout.name) if [each.name] == primary_key[:1]), None)
        self.by_primary_key = True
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
        is_integer = self.layout.table.column(name).type.kind != "text" and column and column.native_type in INTEGERS
        return bool(is_integer) and column == self.leading

    def extract(self, mirror: Mirror) -> Extract:
        whole = Extract(self.table, [], well_formed=self.well_formed, unique=self.unique)
        if self.reader.settings.read_everything or not mirror.holds(self.table):
            return replace(whole, batches=self._batches(self._slices()))
        if since := self.reader.watermark(self.table, self.layout, mirror):
            column = self.layout.columns[self.table.watermark or ""].name
            recent = f"({quoted(column)} >= {since} or {quoted(column)} is null)"
            indexed = any(columns[0] == column for columns in self.indexes.values())
            parts = [recent] if indexed else (f"{recent} and {part}" for part in self._scans())
            self.by_primary_key = not indexed
            return replace(whole, batches=self._batches(parts), method="watermark", covers="false")

        ranges = self._ranges(mirror)
        sums = f"select {ranges.source_sql}, count(*), sum({self.packing.hash_sql})"
        rows = (self.reader.query(f"{sums} {self._from(part)} group by 1 order by null") for part in self._scans())
        changed, covers = checksums.differing(checksums.add_up(chain.from_iterable(rows)), mirror, ranges)
        conditions: Iterable[str] = []
        if isinstance(ranges, KeyRanges):
            conditions = ranges.conditions(changed, ROWS_PER_READ)
        elif changed:
            conditions = (f"{ranges.source_sql} in ({','.join(map(str, changed))}) and {s}" for s in self._slices())
        return replace(whole, batches=self._batches(conditions), method="checksum", covers=covers)

    def _ranges(self, mirror: Mirror) -> KeyRanges | HashRanges:
        if self.range_column:
            return KeyRanges.fitting(mirror, self.range_column, quoted(self.layout.columns[self.range_column].name))
        if self.table.key:
            return HashRanges.fitting(mirror, KEY_HASH, self.packing.fields[KEY_HASH])
        return HashRanges.fitting(mirror, ROW_HASH, self.packing.hash_sql)

    def _from(self, condition: str) -> str:
        escape = self.reader.connection.escape
        filters = [
            f" and {quoted(self.layout.columns[name].name)} in ({', '.join(map(escape, values))})"
            for name, values in self.table.filter.items()
        ]
        # Left alone, the optimizer answers a wide range with a scan of the whole table.
        hint = " force index (primary)" if self.leading and self.by_primary_key else ""
        return f"from {quoted(self.layout.name)}{hint} where ({condition}){''.join(filters)}"

    def _scans(self) -> Iterable[str]:
        """A read of InnoDB blocks nobody. A read of MyISAM blocks the shop's checkout, so it must be short."""
        return ["true"] if self.reader.engines[self.layout.name] == "InnoDB" else self._slices()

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

    def _batches(self, conditions: Iterable[str]) -> Iterator[pa.Table]:
        reads = chain.from_iterable(map(self._packed_rows, conditions))
        # The server packs the next rows while these land.
        with self.reader.server.errors(), ThreadPoolExecutor(1) as ahead:
            pending = ahead.submit(next, reads, None)
            while (rows := pending.result()) is not None:
                pending = ahead.submit(next, reads, None)
                try:
                    columns = self.packing.unpack(rows)
                except ValueError as error:
                    raise LoadError(f"{self.table}: {error}.") from None
                hashes = pa.array(self.packing.hashes(rows), pa.int64()).cast(pa.string())
                yield pa.table(columns | {ROW_HASH: hashes})

    def _packed_rows(self, condition: str) -> Iterator[list[bytes]]:
        """One string for all the rows is fastest. The server cuts it short silently, so count its rows."""
        row, source = self.packing.row_sql, self._from(condition)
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
