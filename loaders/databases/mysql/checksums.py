"""Finds the ranges of keys in which a MySQL table and its raw table differ."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from loaders.landing.raw_table import ROW_HASH, RawTable

ROWS_PER_RANGE = 32
"""About how many rows share a checksum, and so are read again when one of them changes."""
SPANS_PER_QUERY = 500
"""The most `between` conditions in one query."""
MOST_RANGES_PER_SCAN = 50_000
"""The most ranges that one query sums.

The server groups in a temporary table. Past 16 MB that goes to disk, and the scan takes ten times as long.
"""

Sums = dict[int, tuple[int, int]]
"""The row count and the sum of row hashes of each range, by its number."""


@dataclass(frozen=True)
class KeyRanges:
    """Ranges of consecutive values of an indexed integer, which the server can seek to.

    A row's range number is its key divided by `width`.
    """

    at_source: str
    """MySQL's SQL for the key."""
    in_raw: str
    """DuckDB's SQL for the key."""
    width: int

    @staticmethod
    def sized_for(raw: RawTable, key: str, at_source: str) -> "KeyRanges":
        """Ranges that suit the keys in raw. Where keys are sparse, they are widened to hold 8 rows on average."""
        width = ROWS_PER_RANGE
        [(rows, span)] = raw.db.execute(f"select count(*), max({key})::hugeint - min({key}) from {raw.rows}").fetchall()
        most_ranges = rows / 8
        while rows > ROWS_PER_RANGE and span / width > most_ranges and width < 2**56:
            if raw.scalar(f"select count(distinct {key} // {width}) from {raw.rows}") <= most_ranges:
                break
            width *= 16
        return KeyRanges(at_source, key, width)

    @property
    def source_sql(self) -> str:
        """MySQL's SQL for a row's range number."""
        return f"{self.at_source} div {self.width}"

    @property
    def raw_sql(self) -> str:
        """DuckDB's SQL for a row's range number."""
        return f"{self.in_raw} // {self.width}"

    def scans(self, raw_sums: Sums) -> Iterator[str]:
        """Conditions that together cover every key, each with MOST_RANGES_PER_SCAN of raw's ranges at most."""
        remaining = "true"
        for number in sorted(raw_sums)[MOST_RANGES_PER_SCAN::MOST_RANGES_PER_SCAN]:
            yield f"{remaining} and {self.at_source} < {number * self.width}"
            remaining = f"{self.at_source} >= {number * self.width}"
        yield remaining

    def conditions(self, sums: Sums, rows_per_query: int) -> Iterator[str]:
        """Conditions that together select these ranges, one for each query. Adjacent ranges merge into a span."""
        spans: list[list[int]] = []
        rows = 0
        for number in sorted(sums):
            # MySQL and DuckDB both divide toward zero, so range 0 reaches to either side.
            low = number * self.width - (self.width - 1 if number <= 0 else 0)
            high = number * self.width + (self.width - 1 if number >= 0 else 0)
            if spans and spans[-1][1] + 1 == low:
                spans[-1][1] = high
            else:
                spans.append([low, high])
            rows += sums[number][0]
            if rows >= rows_per_query or len(spans) >= SPANS_PER_QUERY:
                yield self._spans_sql(spans)
                spans, rows = [], 0
        if spans:
            yield self._spans_sql(spans)

    def _spans_sql(self, spans: list[list[int]]) -> str:
        return " or ".join(f"{self.at_source} between {low} and {high}" for low, high in spans)


@dataclass(frozen=True)
class HashRanges:
    """Groups of rows for a table with any other key, or none. Reading them again takes a second scan.

    A row's range number is the remainder of a hash divided by `count`.
    """

    at_source: str
    """MySQL's SQL for the hash."""
    in_raw: str
    """The column of raw that stores the hash."""
    count: int

    @staticmethod
    def sized_for(raw: RawTable, column: str, at_source: str) -> "HashRanges":
        """Ranges of about ROWS_PER_RANGE rows, or larger ones where one scan could not sum so many."""
        return HashRanges(at_source, column, min(raw.count() // ROWS_PER_RANGE + 1, MOST_RANGES_PER_SCAN))

    @property
    def source_sql(self) -> str:
        return f"{self.at_source} mod {self.count}"

    @property
    def raw_sql(self) -> str:
        return f"{self.in_raw} % {self.count}"


Ranges = KeyRanges | HashRanges


def add_up(rows: Iterable[tuple[int, int, int | None]]) -> Sums:
    """Totals rows of (range number, count, sum of hashes). A range can come in parts, from several short reads."""
    sums: Sums = {}
    for number, count, total in rows:
        count_so_far, total_so_far = sums.get(int(number), (0, 0))
        sums[int(number)] = (count_so_far + count, total_so_far + int(total or 0))
    return sums


def raw_sums(raw: RawTable, ranges: Ranges) -> Sums:
    """The sums of the raw table, from the row hashes that it stores."""
    query = f"select {ranges.raw_sql}, count(*), sum({ROW_HASH}) from {raw.rows} group by all"
    return add_up(raw.db.execute(query).fetchall())


def differing(at_source: Sums, in_raw: Sums) -> Sums:
    """The source's sums for the ranges that must be read again. A range that only raw has counts no rows."""
    return {
        number: at_source.get(number, (0, 0))
        for number in at_source.keys() | in_raw.keys()
        if at_source.get(number) != in_raw.get(number)
    }


def scope_sql(ranges: Ranges, numbers: Collection[int]) -> str:
    """A SQL condition for the rows of raw that lie in these ranges, and so are replaced by a read of them."""
    integer_type = "bigint" if max(numbers) < 2**63 else "hugeint"
    listed = f"select cast(unnest(string_split('{','.join(map(str, numbers))}', ',')) as {integer_type})"
    return f"{ranges.raw_sql} in ({listed})"
