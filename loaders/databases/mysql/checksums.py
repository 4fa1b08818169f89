"""Finds the ranges of keys in which a MySQL table and its mirror differ."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from loaders.landing.raw_table import ROW_HASH, RawTable

ROWS_PER_RANGE = 32
RANGES_PER_QUERY = 500
# The server groups in a temporary table. Past 16 MB that goes to disk, and the scan takes ten times as long.
MOST_RANGES_PER_SCAN = 50_000

Sums = dict[int, tuple[int, int]]
"""Row count and sum of row hashes, by range."""


@dataclass(frozen=True)
class KeyRanges:
    """Runs of an indexed integer, which the server can seek to."""

    at_source: str
    in_raw: str
    width: int

    @staticmethod
    def fitting(raw: RawTable, key: str, at_source: str) -> "KeyRanges":
        """Widens the ranges until sparse keys fill them."""
        width = ROWS_PER_RANGE
        [(rows, span)] = raw.db.execute(f"select count(*), max({key})::hugeint - min({key}) from {raw.rows}").fetchall()
        while rows > ROWS_PER_RANGE and span / width > (most := rows / 8) and width < 2**56:
            if raw.scalar(f"select count(distinct {key} // {width}) from {raw.rows}") <= most:
                break
            width *= 16
        return KeyRanges(at_source, key, width)

    @property
    def source_sql(self) -> str:
        return f"{self.at_source} div {self.width}"

    @property
    def raw_sql(self) -> str:
        return f"{self.in_raw} // {self.width}"

    def scans(self, in_raw: Sums) -> Iterator[str]:
        """Conditions that together cover every key, each with few enough ranges."""
        after = "true"
        for number in sorted(in_raw)[MOST_RANGES_PER_SCAN::MOST_RANGES_PER_SCAN]:
            yield f"{after} and {self.at_source} < {number * self.width}"
            after = f"{self.at_source} >= {number * self.width}"
        yield after

    def conditions(self, sums: Sums, rows_per_query: int) -> Iterator[str]:
        spans: list[list[int]] = []
        rows = 0
        for number in sorted(sums):
            # Both servers divide toward zero, so range 0 reaches to either side.
            low = number * self.width - (self.width - 1 if number <= 0 else 0)
            high = number * self.width + (self.width - 1 if number >= 0 else 0)
            if spans and spans[-1][1] + 1 == low:
                spans[-1][1] = high
            else:
                spans.append([low, high])
            rows += sums[number][0]
            if rows >= rows_per_query or len(spans) >= RANGES_PER_QUERY:
                yield self._within(spans)
                spans, rows = [], 0
        if spans:
            yield self._within(spans)

    def _within(self, spans: list[list[int]]) -> str:
        return " or ".join(f"{self.at_source} between {low} and {high}" for low, high in spans)


@dataclass(frozen=True)
class HashRanges:
    """Remainders of a hash, for any other key or none. Reading them again takes a second scan."""

    at_source: str
    in_raw: str
    count: int

    @staticmethod
    def fitting(raw: RawTable, column: str, at_source: str) -> "HashRanges":
        return HashRanges(at_source, column, min(raw.count() // ROWS_PER_RANGE + 1, MOST_RANGES_PER_SCAN))

    @property
    def source_sql(self) -> str:
        return f"{self.at_source} mod {self.count}"

    @property
    def raw_sql(self) -> str:
        return f"{self.in_raw} % {self.count}"


def add_up(rows: Iterable[tuple[int, int, int | None]]) -> Sums:
    """A range can come in parts, from several short reads."""
    sums: Sums = {}
    for number, count, total in rows:
        count_so_far, total_so_far = sums.get(int(number), (0, 0))
        sums[int(number)] = (count_so_far + count, total_so_far + int(total or 0))
    return sums


def sums_in(raw: RawTable, ranges: KeyRanges | HashRanges) -> Sums:
    query = f"select {ranges.raw_sql}, count(*), sum({ROW_HASH}) from {raw.rows} group by all"
    return add_up(raw.db.execute(query).fetchall())


def differing(at_source: Sums, in_raw: Sums, ranges: KeyRanges | HashRanges) -> tuple[Sums, str]:
    """The ranges to read again, and SQL for the rows of the mirror that those reads stand for."""
    numbers = [number for number in at_source.keys() | in_raw.keys() if at_source.get(number) != in_raw.get(number)]
    if not numbers:
        return {}, "false"
    return {number: at_source.get(number, (0, 0)) for number in numbers}, rows_in(ranges, numbers)


def rows_in(ranges: KeyRanges | HashRanges, numbers: Collection[int]) -> str:
    """SQL on the raw."""
    kind = "bigint" if max(numbers) < 2**63 else "hugeint"
    listed = f"select cast(unnest(string_split('{','.join(map(str, numbers))}', ',')) as {kind})"
    return f"{ranges.raw_sql} in ({listed})"
