"""Finds the subtotals of a pivot table. Each stands above its rows, and has no word that gives it away."""

from decimal import Decimal
from itertools import repeat

from loaders.files.totals.amounts import ZERO, Amounts

MOST_ROWS = 20_000
MOST_LEVELS = 3
SMALL_COUNT = 100
"""The size up to which whole numbers often add up by chance."""
Groups = dict[int, range]
"""The rows under each subtotal, with the subtotals of any smaller groups, by the row of that subtotal."""


def pivot_groups(columns: list[Amounts], row_count: int) -> Groups:
    """The groups, larger before smaller, if every one of the first `row_count` rows is in one. Otherwise none."""
    if not columns or not 3 <= row_count <= MOST_ROWS:
        return {}
    rows = list(zip(*columns, strict=True))[:row_count]
    for levels in range(MOST_LEVELS, 0, -1):
        groups: Groups = {}
        start = 0
        while start < row_count and (found := _group_at(start, levels, rows, columns)):
            groups |= found
            start = found[start].stop
        if start == row_count:
            return groups
    return {}


def are_beyond_chance(groups: Groups, columns: list[Amounts]) -> bool:
    """Whether two groups have several amounts of their own, and a subtotal that is no small count.

    Any run of equal amounts, such as a year's rent, also reads as groups of one row inside each other.
    """

    def amounts_under(head: int) -> int:
        return sum(row not in groups and any(column[row] for column in columns) for row in groups[head])

    subtotals = ([column[head] or ZERO for column in columns] for head in groups if amounts_under(head) > 1)
    return sum(any(abs(amount) > SMALL_COUNT or amount % 1 for amount in amounts) for amounts in subtotals) > 1


def _group_at(head: int, levels: int, rows: list[tuple[Decimal, ...]], columns: list[Amounts]) -> Groups:
    """The group that this row heads, followed by the groups inside it. Empty if the rows below never add up to it."""
    inner: Groups = {}
    sums, count, row = [ZERO] * len(columns), 0, head + 1
    while row < len(rows) and any(rows[head]):
        sums, count = [total + amount for total, amount in zip(sums, rows[row], strict=True)], count + 1
        if levels == 1:
            row += 1
        elif smaller := _group_at(row, levels - 1, rows, columns):
            inner |= smaller
            row = smaller[row].stop
        else:
            break
        adds_up = all(map(Amounts.is_sum, columns, rows[head], sums, repeat(count)))
        # A row of zeros that follows still belongs to the group.
        if adds_up and (row == len(rows) or any(rows[row])):
            return {head: range(head + 1, row)} | inner
    return {}
