"""Finds the subtotals of a pivot table. Each stands above its rows, and has no word that gives it away."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import repeat

from loaders.files.totals.amounts import ZERO, Amounts

MOST_ROWS = 20_000
MOST_LEVELS = 3
SMALL_COUNT = 100
"""The size up to which whole numbers often add up by chance."""


@dataclass(frozen=True)
class Group:
    """A subtotal, and the rows under it, with the subtotals of any smaller groups."""

    head: int
    rows: range


def pivot_groups(columns: list[Amounts], row_count: int) -> list[Group]:
    """The groups, larger before smaller, if every one of the first `row_count` rows is in one. Otherwise none."""
    if not columns or not 3 <= row_count <= MOST_ROWS:
        return []
    rows = list(zip(*columns, strict=True))[:row_count]
    for levels in range(MOST_LEVELS, 0, -1):
        groups: list[Group] = []
        start = 0
        while start < row_count and (found := _group_at(start, levels, rows, columns)):
            groups += found
            start = found[0].rows.stop
        if start == row_count:
            return groups
    return []


def are_beyond_chance(groups: list[Group], columns: list[Amounts]) -> bool:
    """Whether two groups have several amounts of their own, and a subtotal that is no small count.

    Any run of equal amounts, such as a year's rent, also reads as groups of one row inside each other.
    """
    heads = {group.head for group in groups}

    def amounts_in(group: Group) -> int:
        return sum(row not in heads and any(column[row] for column in columns) for row in group.rows)

    subtotals = ([column[group.head] or ZERO for column in columns] for group in groups if amounts_in(group) > 1)
    return sum(any(abs(amount) > SMALL_COUNT or amount % 1 for amount in amounts) for amounts in subtotals) > 1


def _group_at(head: int, levels: int, rows: list[tuple[Decimal, ...]], columns: list[Amounts]) -> list[Group]:
    """The group that this row heads, followed by the groups inside it. Empty if the rows below never add up to it."""
    inner: list[Group] = []
    sums, count, row = [ZERO] * len(columns), 0, head + 1
    while row < len(rows) and any(rows[head]):
        sums, count = [total + amount for total, amount in zip(sums, rows[row], strict=True)], count + 1
        if levels == 1:
            row += 1
        elif smaller := _group_at(row, levels - 1, rows, columns):
            inner += smaller
            row = smaller[0].rows.stop
        else:
            break
        adds_up = all(map(Amounts.is_sum, columns, rows[head], sums, repeat(count)))
        # A row of zeros that follows still belongs to the group.
        if adds_up and (row == len(rows) or any(rows[row])):
            return [Group(head, range(head + 1, row)), *inner]
    return []
