"""Finds the rows that add up others. Loaded as data, they would count every amount twice."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Table
from loaders.column_types import NUMBER
from loaders.files.spelling import NUMBER_KINDS

WORD = r"(grand |sub[- ]?|zwischen)?(totals?|totaal|totale|sum|summe|gesamt\w*|suma|razem)"
# Excel's own subtotals put the word last.
LABEL = rf"^({WORD}\b.{{0,40}}|.{{1,40}} {WORD}:?)$"
FOOTER_ROWS = 5


def total_rows(table: Table, rows: dict[str, pa.Array]) -> list[int]:
    """A label alone is no proof, since Total is also a company. The sum must be right too."""
    candidates = sorted(_labelled(rows) | _bare(rows))
    found: set[int] = set()
    for name in rows if candidates else ():
        if table.column(name).type.kind in NUMBER_KINDS and name not in table.key:
            numbers = pc.if_else(pc.match_substring_regex(rows[name], f"^{NUMBER}$"), rows[name], "0")
            found |= _sums(numbers.fill_null("0").cast(pa.float64()), candidates)
    return sorted(found)


def _labelled(rows: dict[str, pa.Array]) -> set[int]:
    """A longer label, which could be the name of a product, must be the only text in its row."""

    def matching(pattern: str) -> set[int]:
        matches = (pc.match_substring_regex(cells, pattern, ignore_case=True) for cells in rows.values())
        return {row for each in matches for row in pc.indices_nonzero(each).to_pylist()}

    return matching(f"^{WORD}:?$") | {row for row in matching(LABEL) if _texts(rows, row) == 1}


def _bare(rows: dict[str, pa.Array]) -> set[int]:
    """Without a label, chance must be unlikely: the row is at the end, starts empty and has only numbers."""
    first = next(iter(rows.values()))
    last_rows = range(max(len(first) - FOOTER_ROWS, 3), len(first))
    return {row for row in last_rows if not first[row].is_valid and not _texts(rows, row)}


def _texts(rows: dict[str, pa.Array], row: int) -> int:
    return sum(not re.fullmatch(NUMBER, cells[row].as_py() or "0") for cells in rows.values())


def _sums(amounts: pa.Array, candidates: list[int]) -> set[int]:
    """Those that equal the data since the top or since an earlier total, or else all the data. To a cent."""
    cents = pc.multiply(amounts, 100)
    own, running = cents.take(candidates).to_pylist(), pc.cumulative_sum(cents).take(candidates).to_pylist()
    found, starts, in_totals = set(), {0.0}, 0.0
    for row, amount, so_far in zip(candidates, own, running, strict=True):
        above = so_far - amount - in_totals
        if amount and above and any(round(above - amount, 0) + off in starts for off in (-1, 0, 1)):
            found.add(row)
            starts.add(round(above, 0))
            in_totals += amount
    data = pc.sum(cents).as_py() - in_totals
    on_top = candidates[0] == 0 and len(amounts) > 2 and own[0] and abs(data - 2 * own[0]) <= 1
    return found | ({0} if on_top else set())
