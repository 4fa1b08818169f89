"""The queries of one MySQL table, which fetch its rows packed as rows.py describes, or sum their hashes."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

import pyarrow as pa
from pymysql.cursors import SSCursor

from loaders import sql
from loaders.catalog import Column
from loaders.column_types import BIGINT
from loaders.databases.mysql import DIALECT, QUERIES
from loaders.databases.mysql.checksums import KeyRanges, Ranges, hash_ranges
from loaders.databases.mysql.connection import MySQLConnection
from loaders.databases.mysql.hashing import Algorithm, hash_sql, row_hashes
from loaders.databases.mysql.rows import NULL, ROW_END, field_sql, field_type, joined_sql, quoted, unpack
from loaders.databases.mysql.schema import Schema
from loaders.databases.prefetching import prefetched
from loaders.databases.source_table import SourceTable
from loaders.errors import LoadError
from loaders.landing.raw_table import KEY_HASH, ROW_HASH, RawTable

ROWS_PER_READ = 20_000
"""About how many rows one query fetches. It is also the most that a query reads for each second of a host's limit."""
FEWEST_ROWS_PER_READ = 100


class PackedTable:
    """A source's table with its keys, the packing of its rows, and the hashes that raw stores of them."""

    def __init__(self, connection: MySQLConnection, schema: Schema, source_table: SourceTable, hash_key: str) -> None:
        self.connection, self.schema, self.source_table = connection, schema, source_table
        declared, columns = source_table.table, schema.columns(source_table.name)
        self.indexes = schema.indexes(source_table.name)
        self.primary_key = self.indexes.get("PRIMARY", [])
        self.leading_column = next((column for column in columns if column.name in self.primary_key[:1]), None)
        """The first column of the source's primary key, if it has one."""
        self.range_key = next(filter(self._is_range_key, declared.key), None)
        self.range_column = self.leading_column if self.range_key else None
        """The column whose ranges the server can seek to: an integer that leads the primary key, and is in ours."""
        self.needs_key_hash = bool(declared.key) and not self.range_key
        """Whether checksums group the rows by a hash of their key, for want of a range column."""
        self.fields = self._packed_fields(hash_key)
        self.row_sql = joined_sql(list(self.fields.values()))
        self.row_hashes = self._choose_row_hashes()
        self.summed_hash = list(self.row_hashes)[-1]
        """The column of raw whose hash the server can compute too."""
        self.hash_sql = hash_sql(self.row_sql, self.row_hashes[self.summed_hash])
        self.hash_columns = [*self.row_hashes, KEY_HASH] if self.needs_key_hash else list(self.row_hashes)
        added = (Column(name, BIGINT) for name in self.hash_columns)
        self.landed = replace(declared, columns=(*declared.columns, *added))
        """The table as it lands: the declared columns, and then the hashes."""
        rows_in_time = max(int(ROWS_PER_READ * (schema.seconds_per_query or 1)), FEWEST_ROWS_PER_READ)
        self.rows_per_read = min(ROWS_PER_READ, rows_in_time)

    # Its keys and hashes.

    def _is_range_key(self, name: str) -> bool:
        column = self.source_table.columns.get(name)
        is_leading_integer = column and column == self.leading_column and column.native_type in DIALECT.integer_bits
        return bool(is_leading_integer) and self.source_table.table.column(name).type.kind in ("integer", "decimal")

    def _choose_row_hashes(self) -> dict[str, Algorithm]:
        """The columns of raw that store a hash of the packed row, each with its algorithm.

        A table with no key always stores MD5, since its row keys are made from that. Where the server has no MD5,
        rows are compared by a second hash.
        """
        if self.source_table.table.key:
            return {ROW_HASH: "crc32"}
        return {ROW_HASH: "md5"} if self.schema.has_md5 else {ROW_HASH: "md5", KEY_HASH: "sha256"}

    def _packed_fields(self, hash_key: str) -> dict[str, str]:
        """The SQL of each field of the packed row: each column that the source has, and then any hash of the key."""
        fields = {}
        for ours, theirs in self.source_table.pairs:
            fields[ours.name] = field = field_sql(theirs, self.source_table.hash_keys(hash_key).get(ours.name))
            if ours.only_where:
                fields[ours.name] = f"if({self._meets_sql(ours.only_where)}, concat({field}), x'{NULL.hex()}')"
        if self.needs_key_hash:
            key_fields = [fields[name] for name in self.source_table.table.key if name in fields]
            fields[KEY_HASH] = f"crc32({joined_sql(key_fields)})"
        return fields

    @property
    def has_unique_key(self) -> bool:
        """Whether the source's primary key makes our key unique."""
        key, columns, same_kind = self.landed.key, self.source_table.columns, self.source_table.same_kind
        key_at_source = {columns[name].name for name in key if name in columns}
        covers_primary_key = bool(self.primary_key) and set(self.primary_key) <= key_at_source
        # The key must land unconverted. A text such as 007 that is read as a number is no longer unique.
        return covers_primary_key and all(name in same_kind and not self.landed.column(name).keyed_hash for name in key)

    @property
    def signature(self) -> str:
        """A digest of the query that reads the table, since a binlog position is of use only to the same query.

        Bookmarks store it, so how it is made must not change.
        """
        return hashlib.sha256(f"{self.row_sql} {self._from_clause('')}".encode()).hexdigest()[:16]

    @property
    def range_column_sql(self) -> tuple[str, str]:
        """The range column in MySQL's SQL, and as an integer in DuckDB's.

        An unsigned BIGINT lands as a decimal, which DuckDB would not divide as a whole number.
        """
        assert self.range_key and self.range_column
        in_raw, is_integer = sql.name(self.range_key), self.landed.column(self.range_key).type.kind == "integer"
        return quoted(self.range_column.name), in_raw if is_integer else f"cast({in_raw} as hugeint)"

    def ranges(self, raw: RawTable) -> Ranges:
        """Chooses how checksums group the rows: by the range column, else by the key's hash, else by the row's."""
        if self.range_column:
            return KeyRanges.sized_for(raw, *self.range_column_sql)
        if self.landed.key:
            return hash_ranges(raw, self.fields[KEY_HASH], KEY_HASH)
        return hash_ranges(raw, self.hash_sql, self.summed_hash)

    # Its queries.

    def source_sums(self, ranges: Ranges, scans: Iterable[str]) -> Iterator[bytes]:
        """Has the server count the rows of each range, and sum their hashes. Yields each as checksums.py spells it."""
        # A sum of doubles is the quicker, and is exact for the 32-bit hashes of up to two million rows.
        total = f"cast(sum({self.hash_sql} * 1e0) as unsigned)" if self.landed.key else f"sum({self.hash_sql})"
        checksum = "cast(concat_ws(' ', number, row_count, total) as binary)"
        for scan in scans:
            sums = QUERIES["range_sums"].format(number=ranges.source_sql, total=total, rows=self._from_clause(scan))
            yield from chain.from_iterable(self._strings(checksum, f"from ({sums}) as sums"))

    def batches(self, conditions: Iterable[str], *, by_primary_key: bool = True) -> Iterator[pa.Table]:
        """Fetches the rows that meet each condition, with one query for each. Yields them as text, with hashes."""
        clauses = (self._from_clause(condition, by_primary_key=by_primary_key) for condition in conditions)
        reads = chain.from_iterable(self._strings(self.row_sql, clause) for clause in clauses)
        # Three stages overlap: the server packs rows while earlier ones are unpacked, and still earlier ones land.
        with (
            self.connection.errors(),
            closing(prefetched(reads)) as packed,
            closing(prefetched(map(self._unpacked, packed))) as batches,
        ):
            for batch in batches:
                # Batches are joined in pairs, since DuckDB takes 10 ms for an insert of any size.
                yield pa.concat_tables([batch, *islice(batches, 1)], promote_options="default")

    def _strings(self, row_sql: str, from_clause: str) -> Iterator[list[bytes]]:
        """Yields the one binary string that a query gives for each row, in lists that are never empty.

        It asks for all the rows as one string, which is fastest. The server silently cuts a long string short, so
        the rows are counted, and if any are missing they are all streamed instead.
        """
        [(count, joined)] = self.connection.query(
            f"select count(*), group_concat({row_sql}, x'{ROW_END.hex()}' separator '') {from_clause}"
        )
        rows = (joined or b"").split(ROW_END)[:-1]
        if len(rows) != count:
            cursor = self.connection.driver.cursor(SSCursor)
            cursor.execute(f"select {row_sql} {from_clause}")
            while fetched := cursor.fetchmany(min(max(len(rows), 1), self.rows_per_read)):
                yield [row for (row,) in fetched]
        elif rows:
            yield rows

    def _unpacked(self, rows: list[bytes]) -> pa.Table:
        types = {ours.name: field_type(ours, theirs) for ours, theirs in self.source_table.pairs}
        try:
            batch = unpack(rows, dict.fromkeys(self.fields, pa.binary()) | types)
        except ValueError:
            raise LoadError("row_over_packet_limit", table=self.landed) from None
        for name, algorithm in self.row_hashes.items():
            batch = batch.append_column(name, row_hashes(rows, algorithm))
        return batch

    def _from_clause(self, condition: str, *, by_primary_key: bool = True) -> str:
        """The `from ... where ...` of a query for the rows that meet the condition and the table's filter."""
        where = f"({condition})"
        if self.landed.filter:
            where += f" and {self._meets_sql(self.landed.filter)}"
        # Without the hint, the optimizer answers a wide range with a scan of the whole table.
        hint = " force index (primary)" if self.leading_column and by_primary_key else ""
        return f"from {quoted(self.source_table.name)}{hint} where {where}"

    def _meets_sql(self, condition: dict[str, list[str]]) -> str:
        """SQL for a `filter` or an `only_where`."""
        escape = self.connection.driver.escape
        return " and ".join(
            f"{quoted(self.source_table.columns[name].name)} in ({', '.join(map(escape, values))})"
            for name, values in condition.items()
        )

    def scans(self, long_scans: Iterable[str]) -> Iterable[str]:
        """The conditions by which to scan the table: `long_scans` where a query may be long, and else short slices.

        A read of InnoDB blocks nobody. A read of MyISAM blocks every write, and a host may limit any query.
        """
        may_be_long = self.schema.is_innodb(self.source_table.name) and not self.schema.seconds_per_query
        return long_scans if may_be_long else self.slices()

    def slices(self) -> Iterator[str]:
        """Conditions that together cover the table, each for about one read's rows where an index allows."""
        remaining = "true"
        if self.leading_column and self.leading_column.native_type in DIALECT.sliceable_types:
            table, column = quoted(self.source_table.name), quoted(self.leading_column.name)
            last_of_slice = f"order by {column} limit 1 offset {self.rows_per_read - 1}"
            while rows := self.connection.query(f"select {column} from {table} where {remaining} {last_of_slice}"):
                last_key = self.connection.driver.escape(rows[0][0])
                yield f"{remaining} and {column} <= {last_key}"
                remaining = f"{column} > {last_key}"
        yield remaining
