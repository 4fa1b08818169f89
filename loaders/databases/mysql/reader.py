"""The reader of a MySQL or MariaDB source. It holds the snapshot, and picks the method that finds a table's changes.

That is a watermark or the binlog where the source asks for it, and otherwise checksums: the server sums row hashes per
range of keys, and only the ranges that differ from raw are read.
"""

from dataclasses import replace

from loaders.databases.mysql import QUERIES, checksums
from loaders.databases.mysql.binlog import Binlog
from loaders.databases.mysql.checksums import KeyRanges
from loaders.databases.mysql.connection import MySQLConnection
from loaders.databases.mysql.rows import quoted
from loaders.databases.mysql.schema import Schema
from loaders.databases.mysql.table import PackedTable
from loaders.databases.server import ServerReader
from loaders.databases.source_table import SourceColumn, SourceTable
from loaders.landing.extract import Extract
from loaders.landing.raw_table import RawTable


class MySQLReader(ServerReader):
    """Reads all of a source's tables over one connection, in one transaction."""

    connection: MySQLConnection

    def begin(self) -> None:
        self.connection.query(QUERIES["set_up_session"].format(write_seconds=max(self.connection.seconds, 600)))
        self.connection.query("set session transaction isolation level repeatable read")
        self.schema = Schema(self.connection)
        self.binlog = Binlog(self.connection, self.schema) if self.options.changes == "binlog" else None
        self.start_again()

    def start_again(self) -> None:
        self.connection.query("start transaction with consistent snapshot")
        if self.binlog:
            self.binlog.mark_snapshot()

    def table_names(self) -> list[str]:
        return list(self.schema.engines)

    def columns_of(self, name: str) -> list[SourceColumn]:
        return self.schema.columns(name)

    def primary_key(self, name: str) -> list[str]:
        return self.schema.indexes(name).get("PRIMARY", [])

    def extract(self, source_table: SourceTable, raw: RawTable) -> Extract:
        """Reads the table by the cheapest method that can be trusted in this load."""
        if not self.schema.is_innodb(source_table.name):
            self.has_snapshot = False
        table = PackedTable(self.connection, self.schema, source_table, self.settings.hash_key)
        bookmark = self.binlog.bookmark(table.signature, raw) if self.binlog else self.watermark_bookmark(source_table)
        well_formed = source_table.same_kind.union(table.hash_columns)
        empty = Extract(table.landed, [], "checksum", "false", well_formed, table.has_unique_key, bookmark)
        if not raw.holds(table.landed):
            return replace(empty, batches=table.batches(table.slices()), method="whole", scope_sql="true")
        if since := self.watermark(table.landed, source_table, raw):
            return _by_watermark(empty, table, since)
        if self.binlog and not self.checksum_is_due(table.landed, raw):
            keys = self.binlog.changed_keys(source_table.name, table.range_column, table.signature, raw)
            if keys is not None:
                return _by_keys(replace(empty, method="binlog"), table, keys)
        return _by_checksum(empty, table, raw)


def _by_watermark(empty: Extract, table: PackedTable, since: str) -> Extract:
    """Reads the rows whose watermark column is NULL, or at least the SQL literal `since`."""
    column = table.source_table.columns[table.landed.watermark or ""].name
    is_recent = f"({quoted(column)} >= {since} or {quoted(column)} is null)"
    if any(columns[0] == column for columns in table.indexes.values()):
        batches = table.batches([is_recent], by_primary_key=False)
    else:
        batches = table.batches(f"{is_recent} and {scan}" for scan in table.scans(["true"]))
    return replace(empty, batches=batches, method="watermark")


def _by_keys(empty: Extract, table: PackedTable, keys: set[int]) -> Extract:
    """Reads the rows with these values of the range column. Each is taken as a range of its own, with one row."""
    if not keys:
        return empty
    ranges = KeyRanges(*table.range_column_sql, width=1)
    conditions = ranges.conditions(dict.fromkeys(keys, (1, 0)), table.rows_per_read)
    return replace(empty, batches=table.batches(conditions), scope_sql=ranges.scope_sql(keys))


def _by_checksum(empty: Extract, table: PackedTable, raw: RawTable) -> Extract:
    """Reads the ranges whose row count or sum of hashes differs between the source and raw."""
    ranges = table.ranges(raw)
    raw_sums = ranges.raw_sums(raw, table.summed_hash)
    scans = table.scans(ranges.scans(raw_sums) if isinstance(ranges, KeyRanges) else ["true"])
    if not (changed := checksums.differing(table.source_sums(ranges, scans), raw_sums)):
        return empty
    if isinstance(ranges, KeyRanges):
        conditions = ranges.conditions(changed, table.rows_per_read)
    else:
        is_changed = f"{ranges.source_sql} in ({','.join(map(str, changed))})"
        conditions = (f"{is_changed} and {in_slice}" for in_slice in table.slices())
    return replace(empty, batches=table.batches(conditions), scope_sql=ranges.scope_sql(changed))
