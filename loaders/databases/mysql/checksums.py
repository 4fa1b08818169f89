"""Finds the ranges of keys in which a MySQL table and its raw table differ."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from more_itertools import chunked, consecutive_groups, constrained_batches

from loaders.databases.mysql import QUERIES
from loaders.landing.raw_table import RawTable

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


@dataclass
class Ranges:
    """A grouping of a table's rows into numbered ranges, each with one checksum."""

    source_sql: str
    """MySQL's SQL for a row's range number."""
    raw_sql: str
    """DuckDB's SQL for the same number."""

    def raw_sums(self, raw: RawTable, hash_column: str) -> list[bytes]:
        """The checksums of the raw table, in the order of their ranges, from the row hashes that it stores."""
        joined: str | None = raw.scalar(QUERIES["raw_sums"].format(number=self.raw_sql, raw=raw, hash=hash_column))
        return joined.encode().split(b",") if joined else []

    def scope_sql(self, numbers: Collection[int]) -> str:
        """A SQL condition for the rows of raw that lie in these ranges, and so are replaced by a read of them."""
        integer_type = "bigint" if max(numbers) < 2**63 else "hugeint"
        listed = f"select cast(unnest(string_split('{','.join(map(str, numbers))}', ',')) as {integer_type})"
        return f"{self.raw_sql} in ({listed})"


def hash_ranges(raw: RawTable, at_source: str, in_raw: str) -> Ranges:
    """Ranges by the remainder of a hash, for a table with no integer key. Reading them again takes a second scan.

    They have about ROWS_PER_RANGE rows, or more where one scan could not sum so many ranges.
    """
    count = min(raw.count() // ROWS_PER_RANGE + 1, MOST_RANGES_PER_SCAN)
    return Ranges(f"{at_source} mod {count}", f"{in_raw} % {count}")


class KeyRanges(Ranges):
    """Ranges of `width` consecutive values of an indexed integer, which the server can seek to."""

    def __init__(self, at_source: str, in_raw: str, width: int) -> None:
        """The key is given in MySQL's SQL, and in DuckDB's."""
        super().__init__(f"{at_source} div {width}", f"{in_raw} // {width}")
        self.at_source, self.width = at_source, width

    @staticmethod
    def sized_for(raw: RawTable, at_source: str, key: str) -> "KeyRanges":
        """Ranges that suit the keys in raw. Where keys are sparse, they are widened to hold 8 rows on average."""
        width = ROWS_PER_RANGE
        [(rows, span)] = raw.db.execute(f"select count(*), max({key})::hugeint - min({key}) from {raw.rows}").fetchall()
        most_ranges = rows / 8
        while rows > ROWS_PER_RANGE and span / width > most_ranges and width < 2**56:
            if raw.scalar(f"select count(distinct {key} // {width}) from {raw.rows}") <= most_ranges:
                break
            width *= 16
        return KeyRanges(at_source, key, width)

    def scans(self, raw_sums: list[bytes]) -> Iterator[str]:
        """Conditions that together cover every key, each with MOST_RANGES_PER_SCAN of raw's ranges at most."""
        remaining = "true"
        for checksum in raw_sums[MOST_RANGES_PER_SCAN::MOST_RANGES_PER_SCAN]:
            number = int(checksum.split()[0])
            yield f"{remaining} and {self.at_source} < {number * self.width}"
            remaining = f"{self.at_source} >= {number * self.width}"
        yield remaining

    def conditions(self, sums: Sums, rows_per_query: int) -> Iterator[str]:
        """Conditions that together select these ranges, one for each query. Adjacent ranges merge into a span."""
        for numbers in constrained_batches(sorted(sums), rows_per_query, get_len=lambda n: sums[n][0], strict=False):
            for spans in chunked(map(list, consecutive_groups(numbers)), SPANS_PER_QUERY):
                yield " or ".join(self._span_sql(span[0], span[-1]) for span in spans)

    def _span_sql(self, first: int, last: int) -> str:
        """MySQL and DuckDB both divide toward zero, so range 0 reaches to either side."""
        low = first * self.width - (self.width - 1 if first <= 0 else 0)
        high = last * self.width + (self.width - 1 if last >= 0 else 0)
        return f"{self.at_source} between {low} and {high}"


def differing(at_source: Iterable[bytes], in_raw: Iterable[bytes]) -> Sums:
    """The source's sums for the ranges that must be read again. A range that only raw has counts no rows.

    A checksum is the text "range count sum". Nearly all are the same on both sides, so only the others are parsed.
    """
    unmatched, at_source_only = set(in_raw), []
    for checksum in at_source:
        if checksum in unmatched:
            unmatched.remove(checksum)
        else:
            at_source_only.append(checksum)
    source_sums, raw_only = _add_up(at_source_only), _add_up(unmatched)
    return {
        number: source_sums.get(number, (0, 0))
        for number in source_sums.keys() | raw_only.keys()
        if source_sums.get(number) != raw_only.get(number)
    }


def _add_up(checksums: Iterable[bytes]) -> Sums:
    """Parses checksums. A range can come in parts, from several short reads."""
    sums: Sums = {}
    for checksum in checksums:
        number, count, total = map(int, checksum.split())
        count_so_far, total_so_far = sums.get(number, (0, 0))
        sums[number] = (count_so_far + count, total_so_far + total)
    return sums
